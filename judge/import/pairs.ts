// Reads a folder of `.in` files, each with the `.out` or `.ans` that a program must print.
import fs from "node:fs";
import path from "node:path";
import { InputError, onUserPath } from "../files/input-error.ts";
import { MEGABYTE, decodeText, readBytes } from "../files/text.ts";
import { byText, isClutter, isFile, walk } from "../files/tree.ts";
import { MAX_CASES, TOO_MANY_CASES } from "../plan/size.ts";
import { type ProgramRun, runsIn } from "./dodona/settings.ts";
import type { DraftPlan, DraftCase, DraftContext } from "./draft.ts";

/** A testplan holds all of the text, and may be twice as large. */
const MAX_BYTES = 8 * MEGABYTE;
const MAX_ENTRIES = 50_000;
const EXTENSION = /\.(in|out|ans)$/i;

const collator = new Intl.Collator("en", { numeric: true });
const isInput = (file: string): boolean => /\.in$/i.test(file);

/** The files by their name without its extension, with 2 before 10. */
function filesByStem(folder: string): [string, string[]][] {
  const stems = new Map<string, string[]>();
  let [entries, bytes] = [0, 0];
  for (const { name } of walk(folder, isClutter)) {
    const file = path.join(folder, name);
    if (++entries > MAX_ENTRIES)
      throw new InputError({ file: folder }, `the folder has more than ${MAX_ENTRIES} entries`);
    if (!EXTENSION.test(name) || !isFile(file)) continue;
    bytes += fs.statSync(file).size;
    if (bytes > MAX_BYTES)
      throw new InputError({ file }, `input and output may take ${MAX_BYTES / MEGABYTE} MB together`);
    const stem = name.replace(EXTENSION, "").normalize("NFC");
    stems.set(stem, [...(stems.get(stem) ?? []), file]);
  }
  return [...stems].sort(([a], [b]) => collator.compare(a, b) || byText(a, b));
}

/** A text is the reason why the files make no test. */
function runsOf(files: string[]): ProgramRun[] | string {
  const textsOf = (own: string[]): (string | undefined)[] => [
    ...new Set(own.map((file) => decodeText(readBytes(file)))),
  ];
  const [inputs, outputs] = [textsOf(files.filter(isInput)), textsOf(files.filter((file) => !isInput(file)))];
  if (inputs.length === 0) return "there is no .in file of this name";
  if (
    /^\s*>>> \S/.test(inputs[0] ?? "") ||
    (/^>>> \S/m.test(inputs[0] ?? "") && /^(-{10,}|$)/.test(outputs[0] ?? ""))
  )
    return "it holds doctests. Import this file by itself";
  if (outputs.length === 0) return "there is no .out or .ans file of this name";
  if (inputs.length > 1 || outputs.length > 1) return "two files of this name differ, and only one can count";
  if (inputs[0] === undefined || outputs[0] === undefined) return "its input or its output is no text";
  return runsIn(inputs[0], outputs[0]);
}

function caseOf({ stdin, stdout }: ProgramRun): DraftCase {
  // Editors differ on how a file ends, so an unusual end demands nothing.
  const isOpen = stdout !== "" && stdout !== `${stdout.trimEnd()}\n`;
  return { line: 1, stdin, stdout: isOpen ? { data: stdout, config: { ignoreWhitespace: true } } : stdout };
}

/** Each subfolder is a tab. Contest archives keep what contestants may not see in `secret/`. */
export function readPairs(folder: string): DraftPlan {
  const tabs = new Map<string, DraftContext[]>();
  const leftOut: DraftPlan["leftOut"] = [];
  const warnings: DraftPlan["warnings"] = [];
  let count = 0;
  for (const [stem, files] of onUserPath(folder, () => filesByStem(folder))) {
    const [runs, file] = [runsOf(files), files.find(isInput) ?? files[0]!];
    if (typeof runs === "string") {
      leftOut.push({ place: { file }, reason: runs });
      continue;
    }
    if (runs.some(({ stdout }) => /[ \t]\n/.test(stdout.trimEnd())))
      warnings.push({
        place: { file },
        text: "a line of its output ends in a space, which a submission must print too",
      });
    count += runs.length;
    if (count > MAX_CASES) throw new InputError({ file }, TOO_MANY_CASES);
    const { dir, base } = path.posix.parse(stem);
    const title = runs.length === 1 && /\p{L}/u.test(base) ? base : undefined;
    if (!tabs.has(dir)) tabs.set(dir, []);
    tabs.get(dir)!.push(...runs.map((run) => ({ title, cases: [caseOf(run)] })));
  }
  const tabOf = ([dir, contexts]: [string, DraftContext[]]): DraftPlan["tabs"][number] => ({
    name: dir || "Tests",
    hidden: /(^|\/)(secret|hidden)(\/|$)/i.test(dir) || undefined,
    contexts,
  });
  return { tabs: [...tabs].map(tabOf), leftOut, warnings };
}
