// Writes the child's code cache, by letting it answer a few ordinary cases. With all of its functions in the
// cache, it would take a millisecond longer to start.
import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import type { Duplex } from "node:stream";
import { text } from "node:stream/consumers";
import { DEFAULT_MEMORY_LIMIT } from "../processes/memory.ts";
import { v8Flags } from "../processes/v8-flags.ts";
import { CHANNEL, CHILD_FOLDER, type Request, type Runnable, type Step } from "../sandbox/protocol.ts";
import { EMPTY_OUTLINE } from "../value/names.ts";
import type { Reach } from "../value/reach.ts";

const OUTPUT = "node_modules/.cache/child-output";

const reach: Reach = { words: ["pair"], leadsAnywhere: false, redefines: false, takesWholeModules: false };

const program: Runnable = {
  modules: [
    {
      name: "pair.js",
      format: "module",
      strict: true,
      code: "export const pair = (first) => [first, { second: 1.5 }];",
      topLevel: ["pair"],
      imports: [],
    },
  ],
  outline: { ...EMPTY_OUTLINE, declared: ["pair"] },
  reach,
};

const inPython: Step["action"] = {
  statement: {
    value: {
      kind: "call",
      callee: { kind: "name", name: "pair" },
      positional: [{ kind: "literal", literal: ["list", 1, "two"] }],
      named: [],
    },
  },
};

const inJavaScript: Step["action"] = {
  code: '$judge.define(async () => $judge.result($judge.callee("pair", pair)([1])))',
  declares: [],
  reach,
  namespace: "submission",
};

const requests: Request[] = [inPython, inJavaScript].flatMap((action, index): Request[] => [
  { kind: "load", program: index === 0 ? program : undefined },
  { kind: "step", action, describeResult: true },
]);

export async function writeChildCache(): Promise<void> {
  // The child reads back what it has printed, so that must be a file.
  const output = fs.openSync(OUTPUT, "w+");
  const child = spawn(
    process.execPath,
    [...v8Flags(DEFAULT_MEMORY_LIMIT), "--experimental-vm-modules", `dist/${CHILD_FOLDER}/child.cjs`],
    {
      env: { JUDGE_WRITE_CODE_CACHE: "1", NODE_NO_WARNINGS: "1" },
      stdio: ["ignore", output, output, "pipe"],
    },
  );
  fs.closeSync(output);
  const channel = child.stdio[CHANNEL] as Duplex;
  channel.end(requests.map((request) => `${JSON.stringify([request])}\n`).join(""));
  const [replies] = await Promise.all([text(channel), once(child, "exit")]);
  if (replies.match(/"kind":"returned"/g)?.length !== requests.length)
    throw new Error(`the child does not work: ${replies}${fs.readFileSync(OUTPUT, "utf8")}`);
}
