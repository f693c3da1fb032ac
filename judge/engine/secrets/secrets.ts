import fs from "node:fs";
import path from "node:path";
import { SOURCE_FILE } from "../../analysis/source-file.ts";
import { declaredNames, parse, visit } from "../../analysis/syntax.ts";
import type { Sources } from "../../compile/program.ts";
import { readTrusted } from "../../compile/trusted.ts";
import { startersIn } from "../../plan/layout.ts";
import { isPython } from "../checks/python/sources.ts";
import type { Exercise } from "../exercise/exercise.ts";
import { alternativesIn, referencesIn } from "../exercise/references.ts";
import { withoutCopies } from "../library/use.ts";
import { readBytes } from "../../files/text.ts";
import { isFile, isFolder, isInside, walk } from "../../files/tree.ts";
import { type Case, type CustomCheck, type PlanFile, generatorsOf, suitesOf } from "../../plan/plan.ts";
import { partsOf } from "../../value/expression.ts";
import { spellings } from "../../value/names.ts";
import { type Value, mapValue } from "../../value/value.ts";
import { pythonLiterals, pythonNames } from "./python-check.ts";

/** A shorter number or text is in a check by chance. */
const TELLING_LENGTH = 4;

/** The paths of a teacher's file and of all that it imports. */
export function pathsOf(file: string, { files }: Sources): string[] {
  return files.map(({ name }) => path.join(path.dirname(file), name));
}

function sourcesBelow(folder: string): string[] {
  const entries = isFolder(folder) ? [...walk(folder)] : [];
  return entries
    .map(({ name }) => path.join(folder, name))
    .filter((file) => SOURCE_FILE.test(file) && isFile(file));
}

function literalsIn({ action, expected }: Case): string[] {
  const found: string[] = [];
  const collect = (value: Value): Value => {
    if ("value" in value && value.kind !== "boolean") found.push(String(value.value));
    return value;
  };
  const parts = action.kind === "python" ? partsOf(action.statement.value) : [];
  for (const part of parts) if (part.kind === "literal") mapValue(part.literal, collect);
  if (expected.return) mapValue(expected.return.value, collect);
  const code =
    action.kind === "native"
      ? action.code.typescript
      : action.kind === "types"
        ? action.passages.map((own) => own.code).join("\n")
        : "";
  return [...found, ...(code.match(/\d+(\.\d+)?|(?<=["'`])[^"'`]+(?=["'`])/g) ?? [])];
}

/** What students must not get from an exercise. A file is known by its content, so a copy or a link is too. */
export class Secrets {
  private readonly roles = new Map<string, string>();
  private readonly hiddenLiterals: Set<string>;
  /** What the plan asks students to write. */
  private readonly askedFor: Set<string>;

  constructor(private readonly exercise: Exercise) {
    const { layout, plan, teacherFiles } = exercise;
    const generators = generatorsOf(plan);
    const alternatives = alternativesIn(layout.folder, plan);
    const references = [
      ...referencesIn(layout.folder, plan),
      ...alternatives,
      ...generators.map(({ reference }) => ({
        file: reference,
        folder: path.dirname(reference),
        sources: teacherFiles.get(reference)!,
      })),
    ].map(({ sources, ...rest }) => ({ ...rest, sources: withoutCopies(sources, exercise.library) }));
    // What the starter imports, such as a file of types, is meant for students.
    const given = startersIn(layout.folder)
      .filter((file) => SOURCE_FILE.test(file))
      .flatMap((file) => pathsOf(file, readTrusted(file)));
    const inProject = (file: string): boolean => {
      const home =
        alternatives.find(({ folder }) => path.basename(folder) !== "alternatives" && isInside(folder, file))
          ?.folder ?? path.join(layout.folder, "solution");
      const twin = path.join(layout.folder, "starter", path.relative(home, file));
      return twin !== file && isFile(twin) && readBytes(twin).equals(readBytes(file));
    };
    const helpers = references
      .flatMap(({ folder, sources }) => sources.files.map(({ name }) => path.join(folder, name)))
      .filter((file) => !given.includes(file) && !inProject(file) && !isInside(layout.workdir, file));
    const starters = new Set(
      startersIn(layout.folder)
        .filter(isFile)
        .map((file) => readBytes(file).toString("latin1")),
    );
    // A teacher may well list the starter itself among the mistakes.
    const mistakes = sourcesBelow(path.join(layout.folder, "mistakes")).filter(
      (file) => !starters.has(readBytes(file).toString("latin1")),
    );
    this.add("a known mistake", mistakes);
    const entries = references.map(({ file }) => file).filter((file) => !inProject(file));
    const isAlternative = (file: string): boolean => isInside(path.join(layout.folder, "alternatives"), file);
    this.add("a part of an alternative solution", helpers.filter(isAlternative));
    this.add("an alternative solution", entries.filter(isAlternative));
    this.add(
      "a part of the reference",
      helpers.filter((file) => !isAlternative(file)),
    );
    this.add(
      "the reference",
      entries.filter((file) => !isAlternative(file)),
    );
    this.add(
      "the generator of hidden cases",
      generators.filter(({ hidden }) => hidden).map(({ file }) => file),
    );
    const [secret, open] = [true, false].map((hidden) =>
      suitesOf(plan)
        .filter(({ settings }) => settings.hidden === hidden)
        .flatMap(({ files }) => files),
    );
    this.addTexts(
      "a part of a hidden suite",
      secret!.filter(({ text }) => !open!.some((own) => own.text === text)),
    );
    this.addTexts(
      "a fault",
      plan.tabs.flatMap(({ catches }) => catches?.faults ?? []),
    );
    this.add("the testplan", [layout.planFile]);

    const contexts = plan.tabs.flatMap((tab) => tab.contexts);
    const literals = (hidden: boolean): string[] =>
      contexts
        .filter((context) => context.hidden === hidden)
        .flatMap(({ cases }) => cases.flatMap(literalsIn));
    const visible = new Set(literals(false));
    this.hiddenLiterals = new Set(
      literals(true).filter((own) => own.length >= TELLING_LENGTH && !visible.has(own)),
    );
    const answers = references
      .flatMap(({ sources }) => sources.files)
      .flatMap(({ name, text = "" }) => topLevelNames(name, text));
    this.askedFor = new Set(answers.filter((name) => exercise.names.has(name)).flatMap(spellings));
  }

  /** What a file with this content is, if it is a secret. */
  roleOf(content: Uint8Array): string | undefined {
    return this.roles.get(Buffer.from(content).toString("latin1").trim());
  }

  /** Why students may not read this check, as far as its code shows. */
  objectionTo({ file, name: checkName }: CustomCheck): string | undefined {
    const sources = this.exercise.teacherFiles.get(file)!;
    for (const [index, own] of pathsOf(file, sources).entries()) {
      const { name, text = "" } = sources.files[index]!;
      const subject = index === 0 ? "it" : `it imports ${name}, which`;
      const role = this.roleOf(readBytes(own));
      if (role) return `${subject} is ${role}`;
      const answer = topLevelNames(name, text).find(
        (declared) => declared !== checkName && this.askedFor.has(declared),
      );
      if (answer) return `${subject} has its own ${answer}, which students must write`;
      const literal = this.hiddenLiteralIn(name, text);
      if (literal) return `${subject} holds ${literal}, which only a hidden case has`;
    }
    return undefined;
  }

  private add(role: string, files: string[]): void {
    for (const file of files) {
      const content = fs.readFileSync(file, "latin1").trim();
      if (content) this.roles.set(content, role);
    }
  }

  private addTexts(role: string, files: PlanFile[]): void {
    this.add(
      role,
      files.flatMap(({ file }) => file ?? []),
    );
    for (const { text } of files)
      if (text.trim()) this.roles.set(Buffer.from(text).toString("latin1").trim(), role);
  }

  private hiddenLiteralIn(name: string, text: string): string | undefined {
    if (isPython(name)) return pythonLiterals(text).find((own) => this.hiddenLiterals.has(own));
    let found: string | undefined;
    visit(parse(name, text, false).tree, (node) => {
      if (node.type === "Literal" && this.hiddenLiterals.has(String(node.value)))
        found ??= node.raw ?? undefined;
    });
    return found;
  }
}

function topLevelNames(name: string, text: string): string[] {
  return isPython(name)
    ? pythonNames(text)
    : parse(name, text, false)
        .tree.body.filter(({ type }) => type !== "ImportDeclaration")
        .flatMap(declaredNames);
}
