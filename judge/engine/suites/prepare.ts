// Reads and compiles a teacher's test files, once for all submissions.
import path from "node:path";
import { ALIAS, finderAmong, isRelative, resolveImport } from "../../analysis/imports.ts";
import { DATA_FILE, DECLARATION_FILE, SOURCE_FILE, languageOf } from "../../analysis/source-file.ts";
import { analyse } from "../../compile/analyse.ts";
import { indexOf } from "../../compile/library.ts";
import { packageOf, resolveInLibrary } from "../../compile/library-imports.ts";
import { frameworkOf } from "../../compile/suite/detect.ts";
import type { TestFileFacts } from "../../compile/suite/facts.ts";
import type { Toolchain } from "../../compile/toolchain.ts";
import { emit } from "../../compile/tsc/emit.ts";
import { InputError, type Place, type Position } from "../../files/input-error.ts";
import type { PlanFile, Suite } from "../../plan/plan.ts";
import { PAGE_MODULES, RUNNER_MODULES, globalsOf, isShipped } from "../../value/frameworks.ts";
import { isProvided } from "../../value/provided.ts";
import { SUITE_ROOT } from "../../value/suite-module.ts";
import type { Exercise } from "../exercise/exercise.ts";
import { reactImports } from "../library/use.ts";
import { rejectionText } from "../review/review.ts";
import { freeNamesOf } from "./free-names.ts";
import type { PreparedSuite, TracedModule, WantedFile } from "./prepared.ts";

const TOO_DEEP = "this file is too large or nested too deeply to read";

/** A place in a test file. For one that the plan holds, the message has to name the line. */
export function faultIn(
  { file, place, name }: PlanFile,
  position: Partial<Position> | undefined,
  cause: string,
): InputError {
  if (file) return new InputError({ file, line: position?.line ?? 1, column: position?.column }, cause);
  return new InputError(place, `${name}${position?.line ? `, line ${position.line}` : ""}: ${cause}`);
}

export function placeIn({ file, place }: PlanFile, position: Position | undefined): Required<Place> {
  return file && position ? { file, line: position.line, column: position.column } : place;
}

async function readFacts(files: PlanFile[], tools: Toolchain): Promise<TestFileFacts[]> {
  const all: TestFileFacts[] = [];
  for (const file of files) {
    const { name, text } = file;
    const [facts] = (await analyse("readTestFiles", [{ name, text }], { ...tools, texts: [text] })) ?? [];
    if (!facts) throw faultIn(file, undefined, TOO_DEEP);
    const [fault] = facts.rejections;
    if (fault) throw faultIn(file, fault, rejectionText(fault));
    if (facts.snapshot)
      throw faultIn(
        file,
        facts.snapshot,
        "a snapshot file is not read. Use toMatchInlineSnapshot, or toEqual",
      );
    all.push(facts);
  }
  return all;
}

/** The JavaScript of each file, without its types. */
async function emitted(
  files: PlanFile[],
  facts: TestFileFacts[],
  tools: Toolchain,
): Promise<TracedModule["emitted"][]> {
  const nameOf = (index: number): string =>
    `${index}.${languageOf(files[index]!.name) === "typescript" ? "ts" : "js"}`;
  const typed = files.flatMap(({ name, text }, index) =>
    (languageOf(name) === "typescript" || facts[index]!.hasJsx) && !DECLARATION_FILE.test(name)
      ? { name: nameOf(index), text, hasJsx: facts[index]!.hasJsx }
      : [],
  );
  const all = typed.length > 0 ? await emit({ entry: "", files: typed }, tools) : new Map<string, never>();
  if (!all) throw faultIn(files[0]!, undefined, TOO_DEEP);
  return files.map(
    ({ name, text }, index) =>
      all.get(nameOf(index)) ?? { code: DECLARATION_FILE.test(name) ? "" : text.replace(/^#!/, "//") },
  );
}

/** A test can import it if it is JSON, and otherwise only read it. */
function dataModule({ name, text }: PlanFile): TracedModule {
  const code = DATA_FILE.test(name) ? `module.exports = JSON.parse(${JSON.stringify(text)});` : "";
  const module = {
    name: SUITE_ROOT + name,
    side: "tests" as const,
    code,
    strict: true,
    topLevel: [],
    links: [],
    text,
  };
  return { module, text, emitted: { code }, splices: [] };
}

/** Settles what each import means: a helper, a part of the library, or a file of the student's. */
function link(
  suite: Suite,
  traced: TracedModule[],
  { library }: Exercise,
  readsFiles: boolean,
): Pick<PreparedSuite, "given" | "wanted"> {
  const [given, wanted] = [[] as PreparedSuite["given"], new Map<string, WantedFile>()];
  const amongHelpers = finderAmong(suite.files.map(({ name }) => name));
  for (const {
    module,
    facts,
    emitted: { code },
  } of traced) {
    const file = suite.files.find(({ name }) => SUITE_ROOT + name === module.name)!;
    const read = readsFiles ? (facts?.paths ?? []).filter((own) => !/(^|\/)package\.json$/.test(own)) : [];
    const paths = read.map((own) => ({
      specifier: own.startsWith(".") ? own : `./${own.replace(/^\//, "")}`,
      names: [],
      isRequired: true,
      isNeeded: false,
    }));
    for (const own of [...(facts?.imports ?? []), ...paths]) {
      const { specifier, names, isRequired, isNeeded } = own;
      const ofPage =
        library.pageFiles && Object.hasOwn(PAGE_MODULES, specifier) ? PAGE_MODULES[specifier] : undefined;
      if (
        isProvided(specifier) ||
        RUNNER_MODULES.has(specifier) ||
        /^(unneeded|matchers)$/.test(ofPage ?? "") ||
        module.links.some(([known]) => known === specifier)
      )
        continue;
      const isPath = isRelative(specifier) || ALIAS.test(specifier);
      const asPath = specifier.replace(ALIAS, "./");
      const helper = isPath ? resolveImport(asPath, file.name, amongHelpers) : undefined;
      const inLibrary = resolveInLibrary(asPath, module.name, indexOf(library));
      if (typeof helper === "string") module.links.push([specifier, SUITE_ROOT + helper]);
      else if (typeof inLibrary === "string") {
        module.links.push([specifier, inLibrary]);
        given.push({ specifier: asPath, target: inLibrary, isRequired });
      } else if (isPath) {
        const whole = path.posix.join(path.posix.dirname(file.name), asPath);
        const key = whole.replace(SOURCE_FILE, "");
        const known = wanted.get(key) ?? { path: whole, names: [], uses: [] };
        wanted.set(key, {
          ...known,
          names: [...known.names, ...names],
          uses: [...known.uses, [module.name, specifier]],
          isImported: known.isImported || "line" in own,
        });
      } else if (ofPage === "react") {
        if (!library.packages.names.includes("react-dom"))
          throw faultIn(
            file,
            own as Partial<Position>,
            "this needs the packages react and react-dom. Install them, and list them under config.packages",
          );
        for (const { specifier: name, target } of reactImports(library)) {
          module.links.push([name, target]);
          given.push({ specifier: name, target, isRequired: true });
        }
      } else if (!ofPage && Object.hasOwn(PAGE_MODULES, specifier) && isNeeded)
        throw faultIn(
          file,
          own as Partial<Position>,
          `${specifier} needs a page. Add "page: index.html" or "page: blank" to the plan's config`,
        );
      else if (
        !ofPage &&
        !isShipped(specifier) &&
        (traced[0]!.facts!.types || (isNeeded && code.includes(specifier)))
      )
        throw faultIn(
          file,
          own as Partial<Position>,
          `this needs the package ${packageOf(specifier) ?? specifier}. Install it, and list it under config.packages`,
        );
    }
  }
  return { given, wanted: [...wanted.values()] };
}

export async function prepareSuite(
  suite: Suite,
  exercise: Exercise,
  tools: Toolchain,
): Promise<PreparedSuite> {
  const code = suite.files.filter(({ name }) => SOURCE_FILE.test(name));
  const facts = await readFacts(code, tools);
  const framework = suite.framework ?? frameworkOf(facts);
  const { free, studentNames, referenceChanges } = await freeNamesOf(facts, framework, exercise, tools);
  const scripts = facts[0]!.types ? code.map(() => ({ code: "" })) : await emitted(code, facts, tools);
  const claimed = [...globalsOf(framework), ...studentNames];
  const texts = scripts.map((own) => own.code);
  const rewritten = await analyse(
    "rewriteForSuite",
    texts.map((own) => ({ code: own, claimed })),
    { ...tools, texts },
  );
  if (!rewritten) throw faultIn(code[0]!, undefined, TOO_DEEP);

  const files = [
    ...code.map(({ name, text }, index): TracedModule => {
      const { splices, ...own } = rewritten[index]!;
      const module = { ...own, name: SUITE_ROOT + name, side: "tests" as const, links: [] };
      return { module, text, emitted: scripts[index]!, splices, facts: facts[index] };
    }),
    ...suite.files.filter((file) => !code.includes(file)).map(dataModule),
  ];
  const imports = facts.flatMap((own) => own.imports.map(({ specifier }) => specifier));
  const importsAnyFile = facts.some(({ hasComputedImport }) => hasComputedImport);
  const readsFiles = importsAnyFile || imports.some((own) => /^(node:)?fs\b|^file-system$/.test(own));
  const links = link(suite, files, exercise, readsFiles);
  const imported = files.flatMap(({ module }) => module.links.map(([, target]) => target));
  const setUp = files
    .slice(1, code.length)
    .map(({ module }) => module.name)
    .filter((name) => !imported.includes(name) && !name.includes("/__mocks__/"));
  const words = facts.flatMap((own) => own.words);
  return {
    ...links,
    files,
    settings: {
      framework,
      start: [...setUp, files[0]!.module.name],
      studentNames,
      plugins: ["should", "sinon"].filter((name) => words.includes(name) && !imports.includes(name)),
      mayChange: [...new Set([...facts.flatMap(({ changes }) => changes), ...referenceChanges])],
      runsSkipped: facts[0]!.words.some((word) => word === "xit" || word === "xtest") ? "x" : "all",
    },
    free,
    readsFiles,
    importsAnyFile,
    tests: [],
  };
}
