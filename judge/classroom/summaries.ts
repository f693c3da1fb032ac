import fs from "node:fs";
import * as z from "zod/mini";
import { digestOf } from "../engine/exercise/fingerprint.ts";
import type { ResultsFolder } from "./results.ts";

/** What the last run wrote for the whole class, with a digest of each file. */
const LEDGER = ".summaries.json";
const ledgerSchema = z.record(z.string().check(z.regex(/^(?!.*\.\.(\/|$))[^/\\]+(\/[^/\\]+)*$/)), z.string());
const SHEET = /\.csv$/;

function readLedger(results: ResultsFolder): Record<string, string> {
  try {
    return ledgerSchema.parse(JSON.parse(String(results.read(LEDGER))));
  } catch {
    // Release 0.1.0 kept none. Then any sheet may have been edited.
    return {};
  }
}

function freeName(name: string, results: ResultsFolder): string {
  for (let count = 1; ; count++) {
    const copy = name.replace(SHEET, `.edited-${count}.csv`);
    if (!fs.existsSync(results.pathOf(copy))) return copy;
  }
}

/**
 * Replaces the files that are about the whole class. Those that this run does not make are removed, since
 * their marks may be old. A sheet that is not as the judge left it is copied first. Gives the copies made.
 */
export function replaceSummaries(
  results: ResultsFolder,
  files: Map<string, string | Buffer>,
): { name: string; copy: string }[] {
  const ledger = readLedger(results);
  const copies = [];
  for (const name of new Set([...Object.keys(ledger), ...files.keys()])) {
    const old = SHEET.test(name) ? results.read(name) : undefined;
    const content = files.get(name);
    if (
      old &&
      digestOf(old) !== ledger[name] &&
      (content === undefined || digestOf(old) !== digestOf(content))
    ) {
      const copy = freeName(name, results);
      results.write(copy, old);
      copies.push({ name, copy });
    }
    if (content === undefined) results.remove(name);
    else results.write(name, content);
  }
  results.write(
    LEDGER,
    `${JSON.stringify(Object.fromEntries([...files].map(([name, content]) => [name, digestOf(content)])), undefined, 2)}\n`,
  );
  return copies;
}
