// What the text of a Python check shows of its secrets and its needs.
import path from "node:path";
import type { PythonSources } from "../checks/python/sources.ts";
import type { Exercise } from "../exercise/exercise.ts";
import { entriesIn } from "../../plan/write-yaml.ts";
import type { YamlNode } from "../../plan/yaml.ts";

const TOKEN = /#.*|("""|'''|"|')((?:\\[^]|[^\\])*?)\1|(?<![\p{L}\d_.])(\d[\d_]*(?:\.\d+)?)/gu;

/** The files that a check can read beside its modules, by whether it or the case names them. */
export interface PythonData {
  named: string[];
  unnamed: string[];
  /** Why the check would not work in a hand-out. */
  obstacle?: string;
}

/** Its strings and numbers. */
export function pythonLiterals(text: string): string[] {
  return [...text.matchAll(TOKEN)].flatMap(
    ([, , string, number]) => string ?? number?.replaceAll("_", "") ?? [],
  );
}

/** Its top-level functions and classes. */
export function pythonNames(text: string): string[] {
  return [...text.matchAll(/^(?:(?:async +)?def|class) +([\p{L}\d_]+)|^([\p{L}\d_]+) *= *lambda\b/gmu)].map(
    ([, declared, assigned]) => declared ?? assigned!,
  );
}

function textsIn(node: YamlNode): string[] {
  if (node.kind === "scalar") return [node.source];
  return (node.kind === "list" ? node.items : entriesIn(node).map(([, value]) => value)).flatMap(textsIn);
}

export function pythonData({ teacherFiles }: Exercise, check: string, testCase: YamlNode): PythonData {
  const { files, contents, subfolder } = teacherFiles.get(check) as PythonSources;
  const texts = [...files.flatMap(({ text = "" }) => pythonLiterals(text)), ...textsIn(testCase)];
  const mentioned = new Set(texts.map((text) => path.posix.basename(text)));
  const data: PythonData = { named: [], unnamed: [] };
  for (const name of contents.keys()) {
    if (files.some((module) => module.name === name)) continue;
    const { base, name: stem, ext } = path.posix.parse(name);
    const isNamed = mentioned.has(base) || mentioned.has(stem);
    // Another check is no data.
    if (isNamed || ext !== ".py")
      data[isNamed ? "named" : "unnamed"].push(path.join(path.dirname(check), name));
  }
  if (data.named.length === 0 && data.unnamed.length > 0)
    return { ...data, obstacle: "reads its folder, and neither it nor the case names a file there" };
  // In a hand-out, a check's own folder is all that it has.
  const looksUp = data.named.length > 0 || files.some(({ name }) => name.startsWith("../"));
  return subfolder && looksUp ? { ...data, obstacle: "needs files from the folder above its own" } : data;
}
