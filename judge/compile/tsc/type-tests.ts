// Checks a test file about types against a submission.
import fs from "node:fs";
import path from "node:path";
import type { Span } from "../../analysis/splice.ts";
import { offsetAt } from "../../files/positions.ts";
import { builtFile } from "../../installation.ts";
import { type Program, studentModules } from "../program.ts";
import type { TypeTests } from "../suite/type-assertions.ts";
import type { Toolchain } from "../toolchain.ts";
import { checkerFiles, diagnosticText } from "./check.ts";
import { forChecking, fullMode, pathOf, withProgram } from "./environment.ts";
import { type TypeFault, WRITTEN_OUT } from "./probe.ts";
import { SAME_TYPE } from "./same-type.ts";

/** The folder in `dist/` with the declarations of `expectTypeOf`. */
const EXPECT_TYPE_FOLDER = "expect-type";
/** Deep enough for a helper that lies above the plan. */
const HOME = "/suite/a/b/c/d/e/f";
const FRAMEWORK = "/node_modules/vitest/index.d.ts";
const FRAMEWORK_MODULES = ["vitest", "expect-type", "@jest/globals"];
const FRAMEWORK_TYPES = `export { expectTypeOf } from "expect-type";
export declare function assertType<T>(value: T): void;
export type Expect<T extends true> = T;
export type Equal<A, B> = (<T>() => T extends A ? 1 : 2) extends <T>() => T extends B ? 1 : 2 ? true : false;
export declare const describe: any, suite: any, it: any, test: any, xit: any, xtest: any, expect: any;`;

export interface TypeTestFile {
  name: string;
  text: string;
  /** The student's or the teacher's module that each relative import means, where that is no helper. */
  links: [specifier: string, target: string][];
}

export interface CheckedTypeTests {
  errors: (TypeFault & { offset: number })[];
  /** For each assertion that compares two types, how those read. */
  sides: (string[] | undefined)[];
}

function frameworkFiles(): Record<string, string> {
  const folder = builtFile(EXPECT_TYPE_FOLDER);
  const shipped = fs
    .readdirSync(folder)
    .map((name) => [`/node_modules/expect-type/${name}`, fs.readFileSync(path.join(folder, name), "utf8")]);
  return {
    ...Object.fromEntries(shipped),
    [FRAMEWORK]: FRAMEWORK_TYPES,
    "/node_modules/@jest/globals/index.d.ts": FRAMEWORK_TYPES,
  };
}

/** Where tsc looks for an import, a file passes on the exports of the module that is meant. */
function forwardings(files: TypeTestFile[], { modules }: Program): Record<string, string> {
  const entries = files.flatMap(({ name, links }) =>
    links.flatMap(([specifier, target]) => {
      const module = modules.find((own) => own.name === target && own.owner !== "package");
      if (!module) return [];
      const from = JSON.stringify(pathOf(target, modules[0]!.name).replace(/\.d\.([cm]?)ts$/, ".$1js"));
      const joined = specifier.startsWith(".")
        ? path.posix.join(HOME, name, "..", specifier)
        : `/node_modules/${specifier}`;
      const at = /(^|\/)\.{0,2}$/.test(specifier) ? path.posix.join(joined, "index") : joined;
      const text =
        module.format === "module"
          ? `export * from ${from};${module.hasDefaultExport ? `export { default } from ${from};` : ""}`
          : `import own = require(${from}); export = own;`;
      return [[/\.[cm]?[jt]s$/.test(at) ? at.replace(/js$/, "ts") : `${at}.ts`, text]];
    }),
  );
  return Object.fromEntries(entries);
}

/** A `declare module` goes before the real module, so a submission could bring assertions of its own. This spoils its name. */
function withoutDeclared(specifiers: string[], text: string): string {
  return text
    .replace(/\bmodule(?=[\s\x85\u200b]*\/[/*])/g, "module_")
    .replace(/(\bmodule[\s\x85\u200b]*["'])(?=([^"'\n]*))/g, (start, _, name: string) =>
      name.includes("\\") || specifiers.some((own) => name.includes(own)) ? `${start} ` : start,
    );
}

/** `ofStudent` are the names that the test file takes from the entry without an import. Undefined when the checker did not finish. */
export function checkTypeTests(
  [test, ...helpers]: TypeTestFile[],
  { assertions, free }: TypeTests,
  ofStudent: string[],
  program: Program,
  { tsc, signal }: Toolchain,
): Promise<CheckedTypeTests | undefined> {
  const { files, given } = checkerFiles(program, true);
  const entry = program.modules[0]!;
  const imported = [test!, ...helpers].flatMap(({ links }) => links.map(([specifier]) => specifier));
  const trusted = [
    ...FRAMEWORK_MODULES,
    "/suite/",
    ...imported.filter((own) => !own.startsWith(".") && !program.library.packages.names.includes(own)),
  ];
  for (const { name } of [...studentModules(program), ...(program.declarations ?? [])]) {
    const file = pathOf(name, entry.name);
    if (files[file]) files[file] = withoutDeclared(trusted, files[file]);
  }

  const entryPath = pathOf(entry.name, entry.name);
  const declared = ofStudent.filter((name) => entry.topLevelWithTypes.includes(name));
  files[entryPath] += `\n;export { ${declared.map((name) => `${name} as $${name}`)} };`;
  const ofFramework = free.filter(
    (name) =>
      !declared.includes(name) &&
      new RegExp(`[ ,{]${name.replaceAll("$", "\\$")}[ <:]`).test(FRAMEWORK_TYPES) &&
      name.length > 1,
  );

  // An error that a comment would hide is needed to tell a refusal from a name that is lacking.
  let text = test!.text.replace(/@ts-(expect-error|nocheck)/g, (word) => " ".repeat(word.length));
  text += `\n;import { ${declared.map((name) => `$${name} as ${name}`)} } from ${JSON.stringify(entryPath)};`;
  text += `import { ${ofFramework} } from "vitest"; import { Shown as $Shown } from "/suite/shown.ts";`;
  const aliasAt = ({ start, end }: Span): number => {
    const at = text.length + "\ntype ".length;
    text += `\ntype $At${at} = $Shown<${test!.text.slice(start, end)}>;`;
    return at;
  };
  const aliases = assertions.map(({ sides }) => sides?.map(aliasAt));
  const file = path.posix.join(HOME, test!.name);
  const own = Object.fromEntries(helpers.map((helper) => [path.posix.join(HOME, helper.name), helper.text]));
  const environment = {
    files: { ...files, ...own, [file]: text },
    given: {
      ...frameworkFiles(),
      ...given,
      ...forwardings([test!, ...helpers], program),
      "/suite/shown.ts": SAME_TYPE,
    },
  };
  return tsc.run(async ({ ask, libraries }) => {
    const changes = forChecking(environment, fullMode(program.environment));
    return withProgram(
      ask,
      ask("updateSnapshot", { snapshot: await libraries(fullMode(program.environment)), changes }),
      async (checked) => {
        const errors = ((await ask("getSemanticDiagnostics", { ...checked, files: [file] })) ?? [])
          .map((error) => ({
            code: error.code,
            text: diagnosticText(error).replaceAll(`${HOME}/`, ""),
            offset: offsetAt(text, {
              line: (error.startPosition?.line ?? 0) + 1,
              column: (error.startPosition?.character ?? 0) + 1,
            }),
          }))
          .filter(({ offset }) => offset < test!.text.length);
        const sides: CheckedTypeTests["sides"] = [];
        for (const [index, { start, end }] of assertions.entries()) {
          const positions = errors.some(({ offset }) => start <= offset && offset < end)
            ? aliases[index]
            : undefined;
          const types = positions && (await ask("getTypesAtPositions", { ...checked, file, positions }));
          sides.push(
            types &&
              (
                await Promise.all(
                  types.map(({ id }) => ask("typeToString", { ...checked, type: id, flags: WRITTEN_OUT })),
                )
              ).map(String),
          );
        }
        return { errors, sides };
      },
    );
  }, signal);
}
