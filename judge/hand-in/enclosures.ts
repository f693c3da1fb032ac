// What a hand-in holds beside code: answers to questions, and files for a person to read.
import type { SourceFile } from "../analysis/source-file.ts";
import { MEGABYTE, decodeText } from "../files/text.ts";
import { byText } from "../files/tree.ts";
import type { Item } from "./item.ts";

/** For an exercise with a rubric. */
export const MAX_HAND_IN_MEGABYTES = 20;
const MAX_SHEETS = 100;
/** Well over what can be read as answers, so that a longer file is still known to be too long. */
const MAX_SHEET_BYTES = MEGABYTE;

/** An editor may have added `.txt`. */
export const YAML_FILE = /\.ya?ml(\.txt)?$/i;
const ANSWERS = /(answers?|antwoord(en)?)[^/]*\.(ya?ml|txt)$|(^|\/)answers$/i;
const SETTINGS = /(^|\/)(testplan|course|[\w-]*lock|[\w-]*compose)\.ya?ml$/i;

export interface EnclosedFiles {
  /** The files that may hold answers. */
  sheets: SourceFile[];
  /** Every file, code included. A zip that was opened stands for what it holds. */
  files: { name: string; bytes: number }[];
}

export function isNamedAnswers(name: string): boolean {
  return ANSWERS.test(name);
}

export function mayHoldAnswers(name: string): boolean {
  return isNamedAnswers(name) || (YAML_FILE.test(name) && !SETTINGS.test(name));
}

async function textOf({ bytes, read }: Item): Promise<string | undefined> {
  if (bytes > MAX_SHEET_BYTES) return " ".repeat(MAX_SHEET_BYTES / 4);
  try {
    return decodeText(await read());
  } catch (error) {
    // A damaged file that the exercise may not even want must not cost the code its mark.
    if (error instanceof (await import("./zip.ts")).ZipError) return undefined;
    throw error;
  }
}

export async function enclosuresOf(items: Item[]): Promise<EnclosedFiles> {
  const usable = items.filter(({ flaw }) => !flaw).sort((a, b) => byText(a.name, b.name));
  const likeliest = usable
    .filter(({ name }) => mayHoldAnswers(name))
    .sort((a, b) => Number(isNamedAnswers(b.name)) - Number(isNamedAnswers(a.name)));
  const sheets: SourceFile[] = [];
  for (const item of likeliest.slice(0, MAX_SHEETS))
    sheets.push({ name: item.name, text: await textOf(item) });
  return { sheets, files: usable.map(({ name, bytes }) => ({ name, bytes })) };
}
