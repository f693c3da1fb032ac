// Puts a hand-in or a starter in the editor, so that handing it in from there loses nothing.
import { isUtf8 } from "node:buffer";
import { DATA_FILE, PAGE_FILE, SOURCE_FILE } from "../../analysis/source-file.ts";
import { decodeText } from "../../files/text.ts";
import { isClutter } from "../../files/tree.ts";
import { isNamedAnswers } from "../../hand-in/enclosures.ts";
import { isPlainPath } from "../../hand-in/read.ts";
import { type EditorFiles, MAX_EDITOR_BYTES, fitsInEditor } from "../editor-files.ts";
import { UPLOAD_LIMITS } from "./upload.ts";

const LOCK_FILE = /(^|\/)(package-lock\.json|yarn\.lock|pnpm-lock\.yaml)$/;

function heldAs(name: string, content: Buffer): EditorFiles[string] {
  const isText = isUtf8(content) || [SOURCE_FILE, PAGE_FILE, DATA_FILE].some((own) => own.test(name));
  return (isText ? decodeText(content) : undefined) ?? { base64: content.toString("base64") };
}

/** Undefined if there is nothing to edit, or if not all of it fits. Answers have their own form. */
export function editorFilesOf(all: { name: string; content?: Buffer }[]): EditorFiles | undefined {
  const wanted = all.filter(
    ({ name }) => !isNamedAnswers(name) && !LOCK_FILE.test(name) && !name.split("/").some(isClutter),
  );
  const bytes = wanted.reduce((sum, { content }) => sum + (content?.length ?? Infinity), 0);
  if (wanted.length === 0 || wanted.length >= UPLOAD_LIMITS.files || bytes > MAX_EDITOR_BYTES)
    return undefined;
  const files = Object.fromEntries(wanted.map(({ name, content }) => [name, heldAs(name, content!)]));
  return Object.keys(files).every(isPlainPath) && fitsInEditor(files) ? files : undefined;
}
