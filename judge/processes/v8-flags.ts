import { DEFAULT_MEMORY_LIMIT } from "./memory.ts";

/** Node refuses a flag that its V8 has dropped, so the one for speed is given only where it was tried. */
const LAST_TRIED_NODE = 24;

/** Later versions have dropped these flags. */
const forV8Eleven = (flag: string): string[] => (process.versions.v8.startsWith("11.") ? [flag] : []);

/** V8 would profile and optimise code that is hardly hot, which costs a busy machine more than it gains. */
export const OPTIMISE_LATE = forV8Eleven("--interrupt-budget=600000");

export function v8Flags(memoryLimit: number): string[] {
  return [
    // Without these two, V8 would size its heap after the machine, and let garbage pile up past the limit.
    `--max-old-space-size=${Math.ceil(memoryLimit)}`,
    "--max-semi-space-size=16",
    // Most submissions are then done before the first collection. Those with a higher limit, such as pages, need more.
    `--min-semi-space-size=${memoryLimit > DEFAULT_MEMORY_LIMIT ? 16 : 2}`,
    ...forV8Eleven("--interrupt-budget-factor-for-feedback-allocation=40"),
    ...OPTIMISE_LATE,
    // A new hash seed is a tenth of Node's start. It guards against hostile keys, which here are the code's own.
    ...(parseInt(process.versions.node) <= LAST_TRIED_NODE ? ["--no-rehash-snapshot"] : []),
  ];
}
