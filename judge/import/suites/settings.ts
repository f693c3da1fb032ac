import { InputError } from "../../files/input-error.ts";
import { readText } from "../../files/text.ts";
import { isFile } from "../../files/tree.ts";

/** Empty for a file that is not there or is no JSON: a project's settings are only hints. */
export function settingsIn(file: string): Record<string, unknown> {
  try {
    return Object(isFile(file) ? JSON.parse(readText(file)) : undefined);
  } catch (error) {
    if (error instanceof SyntaxError || error instanceof InputError) return {};
    throw error;
  }
}
