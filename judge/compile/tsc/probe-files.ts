// The files in which a testplan's TypeScript meets the submission's types. Each piece is a module of its
// own, so an error in one touches no other.
import path from "node:path";
import { TESTING_NAMES } from "../../value/environment.ts";
import type { SettledNames } from "../../value/expression.ts";
import { type Program, studentModules } from "../program.ts";
import type { TypeSnippet } from "../type-snippet.ts";
import { pathOf } from "./environment.ts";
import { SAME_TYPE } from "./same-type.ts";

export interface Probe {
  /** Code, or two types to compare. */
  passages: [code: TypeSnippet] | [type: TypeSnippet, wanted: TypeSnippet];
  /** The earlier probes that declare what this one uses, by name. */
  sources: Map<string, Probe>;
  names?: SettledNames;
}

/** Every probe's file starts with this line, so the checker is asked for these types at known offsets. */
const COMPARISON =
  "type $Verdict = $Same<$Type, $Wanted>; type $Given = $Shown<$Type>; type $Expected = $Shown<$Wanted>;";
export const COMPARED_OFFSETS = ["$Type", "$Wanted"].map((name) => COMPARISON.indexOf(name));
export const OFFSETS = ["$Verdict", "$Given", "$Expected"].map((name) => COMPARISON.indexOf(name));

/** What a case with a page gets from the judge. */
const PAGE_NAMES: Record<string, string> = {
  ...Object.fromEntries(TESTING_NAMES.map((name) => [name, "any"])),
  texts: "(selector: string) => string[]",
  requests: "{ method: string; url: string; body?: any }[]",
};

interface ProbeFiles {
  texts: Record<string, string>;
  paths: Map<Probe, string>;
  /** To add to the entry, so that what it does not export can be named too. */
  exports: string;
  /** Where the type of each of the submission's names can be asked for. */
  declared: { path: string; offsets: Map<string, number> };
}

export function usesOf({ passages }: Probe): string[] {
  return [...new Set(passages.flatMap(({ uses }) => uses))];
}

export function probeFiles(
  probes: Probe[],
  { modules, outline, environment }: Program,
  namespace: string,
): ProbeFiles {
  const [entry, ...others] = studentModules({ modules }) as [Program["modules"][0], ...Program["modules"]];
  const entryPath = pathOf(entry.name, entry.name);
  // They lie beside the entry, under names that `pathOf` gives to no file.
  const beside = (name: string | number): string => path.posix.join(entryPath, `../case.d.${name}.probe.mts`);
  const from = (file: string): string => ` from ${JSON.stringify(`./${path.posix.basename(file)}`)};`;
  const paths = new Map(probes.map((probe, index) => [probe, beside(index)]));
  const [facade, helpers] = [beside("submission"), beside("helpers")];

  const mentioned = new Set(
    probes.flatMap(({ passages }) => passages.flatMap(({ uses, members }) => [...uses, ...members])),
  );
  const locals = entry.topLevelWithTypes.filter((name) => mentioned.has(name));
  const offered = new Set([
    ...locals,
    ...outline.declared,
    ...others.flatMap((own) => own.topLevelWithTypes),
  ]);

  function textOf(probe: Probe): string {
    const importOf = (name: string): string => {
      const source = probe.sources.get(name);
      if (source) return `import { $$${name} as ${name} }${from(paths.get(source)!)}`;
      if (environment.name === "page" && Object.hasOwn(PAGE_NAMES, name))
        return `declare const ${name}: ${PAGE_NAMES[name]};`;
      if (probe.names?.builtIn.includes(name)) return "";
      // The import of a name that the student lacks fails, where its bare use would find TypeScript's own.
      if (offered.has(name) || probe.names?.student.includes(name))
        return `import { ${name} }${from(facade)}`;
      return name === namespace || name === "submission" ? `import * as ${name}${from(facade)}` : "";
    };
    const imports = usesOf(probe).map(importOf).join(" ");
    const [{ code, declares }, wanted] = probe.passages;
    if (!wanted) return `${imports}\n${code}\n;export { ${declares.map((name) => `${name} as $$${name}`)} };`;
    return `${COMPARISON} import { Same as $Same, Shown as $Shown }${from(helpers)} ${imports}\ntype $Type = ${code}\n;type $Wanted = ${wanted.code}\n;`;
  }

  const typesOf = locals.map((_, index) => `type $Of${index} = typeof $${index};`).join(" ");
  const facadeText = [
    typesOf,
    `import { ${locals.map((_, index) => `$${index}`)} }${from(entryPath)}`,
    `export { ${locals.map((name, index) => `$${index} as ${name}`)} };`,
    `export *${from(entryPath)}`,
  ].join("\n");
  return {
    texts: {
      [helpers]: SAME_TYPE,
      [facade]: facadeText,
      ...Object.fromEntries(probes.map((probe) => [paths.get(probe)!, textOf(probe)])),
    },
    paths,
    exports: `\n;export { ${locals.map((name, index) => `${name} as $${index}`)} };`,
    declared: {
      path: facade,
      offsets: new Map(
        locals.flatMap((name, index) =>
          entry.topLevel.includes(name) ? [[name, typesOf.indexOf(`$Of${index} `)]] : [],
        ),
      ),
    },
  };
}
