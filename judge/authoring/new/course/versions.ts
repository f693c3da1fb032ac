// The versions that a repository has of the code for one test file. Only running them tells which is which.
import path from "node:path";
import { isRelative } from "../../../analysis/imports.ts";
import { DATA_FILE, DECLARATION_FILE } from "../../../analysis/source-file.ts";
import { groupBy } from "../../../collections.ts";
import { readText } from "../../../files/text.ts";
import { isInside } from "../../../files/tree.ts";

import { isNamedAsHelper } from "../../../import/suites/links.ts";
import { type TestedPage, packagesWith, pageOf } from "../../../import/suites/page.ts";
import { tryToRead } from "../../../import/suites/parse.ts";
import { stemOf } from "../../../import/suites/recognise.ts";
import {
  commonFolder,
  moduleAt,
  packageOf,
  specifierFor,
  withSpecifiers,
} from "../../../import/suites/specifiers.ts";
import type { CodeVersion, VersionFile } from "./code-version.ts";
import type { Findings, FoundTest } from "./find.ts";
import type { Marks } from "./marks.ts";
import { withPage } from "./page-files.ts";
import type { Repository } from "./repository.ts";

export interface ExerciseCode {
  /** The likeliest reference first. */
  versions: CodeVersion[];
  /** The teacher's modules, by their paths in `support/`. */
  support: Record<string, string>;
  packages: string[];
  page?: TestedPage;
}

const MAX_VERSIONS = 8;

export class VersionFinder {
  private readonly byKey: Map<string, string[]>;
  private readonly testsByFolder: Map<string, FoundTest[]>;
  private readonly solutionsByFolder: Map<string, string[]>;
  /** The files that some exercise asks for. */
  private readonly asked: Set<string>;
  /** The files of declarations that have other versions. */
  private readonly declarations: string[];

  constructor(
    private readonly repository: Repository,
    { tests, testCode }: Findings,
  ) {
    const code = repository.code.filter((file) => !testCode.has(file));
    this.byKey = groupBy(code, (file) => repository.marks(file).key);
    this.testsByFolder = groupBy(tests, ({ links }) => repository.marks(links.test.file, true).folderKey);
    const solutions = code.filter((file) => this.isSolution(file));
    this.solutionsByFolder = groupBy(solutions, (file) => repository.marks(file).folderKey);
    this.asked = new Set(tests.map(({ subjects }) => subjects[0]!));
    this.declarations = code.filter((file) => {
      const { role, key } = repository.marks(file);
      return DECLARATION_FILE.test(file) && !role && this.markedUnder(key).length > 0;
    });
  }

  codeFor(test: FoundTest): ExerciseCode {
    const mains = this.versionsOfMain(test);
    const hasSolutionApart = mains.some((file) => file !== test.subjects[0] && this.isSolution(file));
    const isGiven = (file: string): boolean => this.isGiven(file, test, hasSolutionApart);
    const [given, packages] = [new Set<string>(), new Set<string>()];
    const versionOf = (main: string, marks: Marks): CodeVersion => {
      const files = this.filesOf(main, marks, test, isGiven, { given, packages });
      // Some courses have their students write a `solution.js`.
      const isImported = main === test.subjects[0] && stemOf(main) === "solution";
      return {
        files: test.areScripts ? [{ ...files[0]!, text: files.map(({ text }) => text).join("\n") }] : files,
        isCalledSolution: marks.role === "solution" && !isImported,
      };
    };
    const versions = mains.map((main) => versionOf(main, this.repository.marks(main)));
    if (mains.length > 0 && !mains.some((file) => this.isSolution(file))) {
      // The answer may be in another file than the one that the tests import.
      const solved = versionOf(mains[0]!, { ...this.repository.marks(mains[0]!), role: "solution" });
      if (solved.files.some(({ source }) => this.isSolution(source))) versions.unshift(solved);
    }
    for (const file of test.subjects.filter(isGiven)) given.add(file);
    for (const file of given) for (const imported of this.importsOf(file).values()) given.add(imported);
    const root = given.size > 0 ? commonFolder([...given]) : "";
    const support = Object.fromEntries([...given].map((file) => [path.relative(root, file), readText(file)]));
    const modules = versions.flatMap(({ files }) => files.flatMap(({ source }) => tryToRead(source) ?? []));
    const page = pageOf(test.links, modules);
    const all = packagesWith(page, [...test.links.packages, ...packages], test.links.test.file);
    return {
      versions: page?.file ? withPage(versions, page.file, this.repository) : versions,
      support,
      packages: all,
      page,
    };
  }

  private isSolution(file: string): boolean {
    return this.repository.marks(file).role === "solution";
  }

  private markedUnder(key: string): string[] {
    return (this.byKey.get(key) ?? []).filter((file) => this.repository.marks(file).role);
  }

  private versionsOfMain({ links, subjects: [main] }: FoundTest): string[] {
    const own = this.repository.marks(main!);
    const test = this.repository.marks(links.test.file, true);
    // `solution.js` and `template.ts` name no exercise, so they go by their folder.
    const isAlone = this.testsByFolder.get(test.folderKey)!.length === 1;
    const keys = [own.key, test.key, ...(isAlone ? [own.folderKey, test.folderKey] : [])];
    const inPlace = this.repository.mayRead(main!) ? [main!] : [];
    const unmarked = own.role ? (this.byKey.get(own.key) ?? []) : [];
    const files = [...new Set([...inPlace, ...keys.flatMap((key) => this.markedUnder(key)), ...unmarked])];
    // A folder with one test file and one solution needs no matching names.
    const [only, second] = this.solutionsByFolder.get(test.folderKey) ?? [];
    if (isAlone && only && !second && !files.includes(only)) files.push(only);
    return files
      .sort((a, b) => Number(this.isSolution(b)) - Number(this.isSolution(a)))
      .slice(0, MAX_VERSIONS);
  }

  /** The files that this one imports, by specifier. A solution may count on files beside its starter. */
  private importsOf(file: string, home = file): Map<string, string> {
    const imports = (!DATA_FILE.test(file) && tryToRead(file)?.facts.imports) || [];
    return new Map(
      imports.flatMap(({ specifier }) => {
        const found = isRelative(specifier)
          ? [file, home].map((from) => moduleAt(path.resolve(from, "..", specifier))).find(Boolean)
          : this.repository.provide(specifier, file);
        return found && this.repository.mayRead(found) ? [[specifier, found] as const] : [];
      }),
    );
  }

  /** Students can read `support/`, so a file that may be an answer stays out, with all that imports it. */
  private isGiven(file: string, test: FoundTest, hasSolutionApart: boolean): boolean {
    const reached = new Set([file]);
    for (const own of reached) for (const imported of this.importsOf(own).values()) reached.add(imported);
    const mayBeAnswer = (own: string): boolean => {
      const { role, key } = this.repository.marks(own);
      const hasVersions = this.markedUnder(key).some(
        (other) => stemOf(this.repository.marks(other).home) === stemOf(own),
      );
      return (
        this.asked.has(own) || role !== undefined || hasVersions || stemOf(own) === stemOf(test.subjects[0]!)
      );
    };
    return (
      !test.areScripts &&
      this.repository.mayRead(file) &&
      (hasSolutionApart || isNamedAsHelper(file)) &&
      ![...reached].some(mayBeAnswer)
    );
  }

  /** The file that stands for this one in a version with these marks. */
  private counterpart(file: string, { role, words }: Marks): string | undefined {
    const own = this.repository.marks(file);
    const others = own.role || DATA_FILE.test(file) ? [] : this.markedUnder(own.key);
    const alike = others.filter((other) => this.repository.marks(other).role === role);
    const chosen = alike.find((other) => this.repository.marks(other).words === words) ?? alike[0] ?? file;
    return this.repository.mayRead(chosen) ? chosen : undefined;
  }

  private filesOf(
    main: string,
    marks: Marks,
    { subjects }: FoundTest,
    isGiven: (file: string) => boolean,
    met: { given: Set<string>; packages: Set<string> },
  ): VersionFile[] {
    /** Where each file would lie in a student's copy of the repository. */
    const homes = new Map([[main, withExtensionOf(main, subjects[0]!)]]);
    const add = (file: string): string | undefined => {
      if (isGiven(file)) return void met.given.add(file);
      const source = file === subjects[0] ? main : this.counterpart(file, marks);
      const home = subjects.includes(file) ? file : this.repository.marks(file).home;
      if (source && !homes.has(source)) homes.set(source, withExtensionOf(source, home));
      return source && homes.get(source);
    };
    subjects.forEach(add);
    // These count without an import.
    for (const file of this.declarations.filter((own) => isInside(path.dirname(subjects[0]!), own)))
      add(file);

    const texts = new Map<string, string>();
    for (const [source, home] of homes) {
      const code = DATA_FILE.test(source) ? undefined : tryToRead(source);
      const imports = this.importsOf(source, home);
      const changes = new Map<string, string>();
      for (const [specifier, file] of imports) {
        const target = add(file) ?? file;
        const isRight = isRelative(specifier) && moduleAt(path.resolve(home, "..", specifier)) === target;
        if (!isRight) changes.set(specifier, specifierFor(home, target));
      }
      for (const { specifier } of code?.facts.imports.filter((own) => !imports.has(own.specifier)) ?? [])
        for (const name of [packageOf(specifier) ?? []].flat()) met.packages.add(name);
      texts.set(source, code ? withSpecifiers(code, changes) : readText(source));
    }
    const root = commonFolder([...homes.values()]);
    return [...homes].map(([source, home]) => ({
      source,
      name: path.relative(root, home),
      text: texts.get(source)!,
      isBorrowed: source !== main && this.asked.has(home),
    }));
  }
}

function withExtensionOf(source: string, home: string): string {
  return path.join(home, "..", stemOf(home) + path.basename(source).slice(stemOf(source).length));
}
