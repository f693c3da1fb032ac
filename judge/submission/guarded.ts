import { limitedCommand } from "../files/limited-command.ts";
import type { Scratch } from "../files/scratch.ts";
import { builtFile } from "../installation.ts";
import { type Analyses, analyses } from "./analyses.ts";
import type { Compilation, Sources } from "./program.ts";
import type { Use } from "./usage.ts";

/**
 * The parser is native and recursive: some 3,000 levels of nesting overflow its stack, and that ends
 * the process. A level takes at least one token, so only longer sources need a process of their own.
 */
const MAX_TOKENS_IN_PROCESS = 2000;
const LIMITS = { cpuSeconds: 10, dataMegabytes: 2048 };

function isShort({ files }: Sources): boolean {
  let tokens = 0;
  for (const { text = "" } of files) {
    for (const pattern = /\w+|\S/g; pattern.test(text);) if (++tokens > MAX_TOKENS_IN_PROCESS) return false;
  }
  return true;
}

/** Undefined when the source is too much for the parser. */
async function analyse<Name extends keyof Analyses>(
  name: Name,
  sources: Sources,
  scratch: Scratch,
): Promise<ReturnType<Analyses[Name]> | undefined> {
  if (isShort(sources)) {
    try {
      return analyses[name](sources) as ReturnType<Analyses[Name]>;
    } catch (error) {
      if (error instanceof RangeError) return undefined;
      throw error;
    }
  }
  const { execa } = await import("execa");
  const child = execa(...limitedCommand([process.execPath, builtFile("analyser.cjs"), name], LIMITS), {
    input: JSON.stringify(sources),
    extendEnv: false,
    detached: true,
    reject: false,
    maxBuffer: 500_000_000,
  });
  void scratch.adopt(child);
  const { stdout, failed, isTerminated, stderr } = await child;
  if (failed && !isTerminated && !stderr.includes("RangeError"))
    throw new Error(`the parser failed: ${stderr}`);
  return failed ? undefined : JSON.parse(stdout);
}

export async function compile(sources: Sources, scratch: Scratch): Promise<Compilation> {
  return (
    (await analyse("compile", sources, scratch)) ?? {
      rejections: [{ code: "too-complex", file: sources.entry }],
    }
  );
}

export function findUsage(sources: Sources, scratch: Scratch): Promise<Use[] | undefined> {
  return analyse("usage", sources, scratch);
}
