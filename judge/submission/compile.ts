import type { Scratch } from "../processes/scratch.ts";
import { analyse } from "./guarded.ts";
import { type Program, type Rejection, type Sources, isDeclaration, languageOf } from "./program.ts";
import { emit } from "./tsc/emit.ts";
import type { Tsc } from "./tsc/tsc.ts";
import type { Use } from "./usage.ts";

export type Compilation =
  { program: Program; uses: Use[]; rejections?: never } | { program?: never; rejections: Rejection[] };

/** What reading code takes, for one grading. */
export interface Toolchain {
  scratch: Scratch;
  tsc: Tsc;
  signal: AbortSignal;
}

/** Compiles the entry and the files that it reaches. With `withUses`, it also finds what rules can name. */
export async function compile(sources: Sources, tools: Toolchain, withUses = false): Promise<Compilation> {
  const tooComplex: Compilation = { rejections: [{ code: "too-complex", file: sources.entry }] };
  const texts = sources.files.map(({ text = "" }) => text);
  const surveyed = await analyse("survey", { sources, withUses }, { ...tools, texts });
  if (!surveyed || surveyed.rejections) return surveyed ?? tooComplex;

  const { program, objections, uses } = surveyed;
  const typed = program.modules.filter(({ name }) => languageOf(name) === "typescript");
  if (typed.length === 0) return { program, uses };
  const files = typed.map(({ name, text, code }) => ({
    name,
    text: isDeclaration(name, sources.entry) ? text : code,
  }));
  const emitted = await emit({ entry: sources.entry, files }, tools);
  if (!emitted) return tooComplex;

  const modules = program.modules.map((module) => {
    const { code = module.code, mappings } = emitted.get(module.name) ?? {};
    return { ...module, code, mappings };
  });
  for (const { file, rejections, areTypeScriptRules } of objections) {
    const { code, format } = modules.find(({ name }) => name === file)!;
    // tsc writes JavaScript even for a file that it cannot read, by guessing.
    const isGuess = emitted.get(file)!.hasSyntaxErrors && !areTypeScriptRules;
    if (isGuess || !(await analyse("isSoundJavaScript", { code, format }, { ...tools, texts: [code] })))
      return { rejections };
  }
  return { program: { ...program, modules }, uses };
}
