import fs from "node:fs";

const LONG_PLAN_BYTES = 20_000;

/**
 * On a long plan, Node 20 spends more time optimising the YAML reader than the reader then saves.
 * This makes it wait for code that is really hot. Setting a flag takes a few milliseconds itself.
 */
export async function tuneFor(planFile: string): Promise<void> {
  const size = fs.existsSync(planFile) ? fs.statSync(planFile).size : 0;
  if (size < LONG_PLAN_BYTES || !process.versions.v8.startsWith("11.")) return;
  const { setFlagsFromString } = await import("node:v8");
  setFlagsFromString("--interrupt-budget=1500000 --no-parallel-scavenge --semi-space-growth-factor=16");
}
