// What students get of an exercise's support/ and its packages.
import { type Packages, isInSupport, textOfModule, typesPackageOf } from "../../compile/library.ts";
import { textOf } from "../../compile/program.ts";
import type { Exercise } from "../../engine/exercise/exercise.ts";
import { type ReferenceFile, alternativesIn, referencesIn } from "../../engine/exercise/references.ts";
import { type Remark, note } from "../remark.ts";
import type { Contents } from "./out-folder.ts";

/** With these, an editor finds `./tree` in support/, and checks types as the judge does. */
const EDITOR_OPTIONS = {
  strict: true,
  target: "es2023",
  module: "preserve",
  moduleDetection: "force",
  allowJs: true,
  jsx: "react-jsx",
  allowImportingTsExtensions: true,
  noEmit: true,
  skipLibCheck: true,
  rootDirs: [".", "support", "workdir"],
};

const asJson = (value: object): string => `${JSON.stringify(value, undefined, 2)}\n`;

/** The versions that the teacher has, for a student who gets the hand-out without its `node_modules`. */
function manifestOf({ names, files }: Packages): string {
  const versions = [...names, ...names.map(typesPackageOf)].flatMap((name) => {
    const manifest = files.get(`node_modules/${name}/package.json`);
    const version: unknown = manifest && JSON.parse(manifest).version;
    return version ? [[name, version]] : [];
  });
  return asJson({ private: true, dependencies: Object.fromEntries(versions) });
}

export function moduleFiles({ library, layout, plan }: Exercise): { contents: Contents; notes: Remark[] } {
  const contents: Contents = new Map(library.packages.files);
  const notes: Remark[] = [];
  const secrets = (role: string, all: ReferenceFile[]): [string | undefined, string][] =>
    all.map(({ sources }) => [textOf(sources, sources.entry)?.trim(), role]);
  const roles = new Map([
    ...secrets("an alternative solution", alternativesIn(layout.folder, plan)),
    ...secrets("the reference", referencesIn(layout.folder, plan)),
  ]);
  for (const module of library.modules.filter(({ name }) => isInSupport(name))) {
    const role = roles.get(textOfModule(module)?.trim());
    if (role) notes.push(note({ file: module.file }, `this file is left out, since it is ${role}`));
    else contents.set(module.name.slice(1), module.content);
  }
  for (const { name, text } of library.pageFiles ?? []) contents.set(name.slice(1), text);
  if (library.packages.names.length > 0) contents.set("package.json", manifestOf(library.packages));
  if (contents.size > 0) contents.set("tsconfig.json", asJson({ compilerOptions: EDITOR_OPTIONS }));
  return { contents, notes };
}
