import { InputError, worded } from "../../files/input-error.ts";
import { readText } from "../../files/text.ts";
import { excerpt } from "../../value/show.ts";

/** Why a change to the course was not taken. For staff only. */
export interface FolderProblem {
  text: string;
  /** The line that it is about. */
  quoted?: { line: number; code: string };
}

function quote({ place: { file, line } }: InputError): FolderProblem["quoted"] {
  try {
    const code = line === undefined ? undefined : readText(file).split("\n", line)[line - 1];
    return code?.trim() ? { line: line!, code: excerpt(code, 300) } : undefined;
  } catch {
    return undefined;
  }
}

export function problemOf(thrown: unknown): FolderProblem {
  const error = worded(thrown);
  if (error instanceof InputError) return { text: error.message, quoted: quote(error) };
  return { text: error instanceof Error ? error.message : String(error) };
}
