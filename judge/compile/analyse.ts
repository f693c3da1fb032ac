import { builtFile } from "../installation.ts";
import { limitedCommand } from "../processes/limited-command.ts";
import { type Analyses, analyses } from "./analyses.ts";
import type { Toolchain } from "./toolchain.ts";

/**
 * The parser is native and recursive: some 3,000 levels of nesting overflow its stack, and that ends
 * the process. A level takes at least one token, so only longer sources need a process of their own.
 */
const MAX_TOKENS_IN_PROCESS = 2000;
const LIMITS = { cpuSeconds: 10, dataMegabytes: 2048 };

function isShort(texts: string[]): boolean {
  let tokens = 0;
  for (const text of texts) {
    for (const pattern = /\w+|\S/g; pattern.test(text);) if (++tokens > MAX_TOKENS_IN_PROCESS) return false;
  }
  return true;
}

/** Runs an analysis that parses `texts`. Undefined when they are too much for the parser. */
export async function analyse<Name extends keyof Analyses>(
  name: Name,
  input: Parameters<Analyses[Name]>[0],
  { texts, scratch, signal }: { texts: string[] } & Pick<Toolchain, "scratch" | "signal">,
): Promise<ReturnType<Analyses[Name]> | undefined> {
  if (isShort(texts)) {
    try {
      return analyses[name](input as never) as ReturnType<Analyses[Name]>;
    } catch (error) {
      if (error instanceof RangeError) return undefined;
      throw error;
    }
  }
  const { execa } = await import("execa");
  const child = execa(...limitedCommand([process.execPath, builtFile("analyser.cjs"), name], LIMITS), {
    input: JSON.stringify(input),
    extendEnv: false,
    detached: true,
    reject: false,
    maxBuffer: 500_000_000,
    cancelSignal: signal,
    killSignal: "SIGKILL",
  });
  void scratch.adopt(child);
  const { stdout, failed, isTerminated, stderr = "", shortMessage } = await child;
  signal.throwIfAborted();
  if (failed && !isTerminated && !stderr.includes("RangeError"))
    throw new Error(`the parser failed: ${stderr || shortMessage}`);
  return failed ? undefined : JSON.parse(stdout);
}
