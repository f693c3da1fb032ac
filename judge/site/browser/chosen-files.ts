// Files from the student's computer.
import type { EditorFiles } from "../editor-files.ts";
import type { EditorWords } from "../protocol.ts";
import { clearError, showError } from "./notices.ts";

/** As bytes, since the judge knows more encodings than a browser tries. */
function base64Of(file: File): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.addEventListener("load", () => resolve(String(reader.result).replace(/^[^,]*,?/, "")));
    reader.addEventListener("error", () => reject(reader.error));
    reader.readAsDataURL(file);
  });
}

export function onFilesChosen(
  picker: HTMLInputElement,
  limit: { bytes: number; text: string },
  words: EditorWords,
  take: (files: EditorFiles) => Promise<void>,
): void {
  async function read(chosen: File[]): Promise<void> {
    if (chosen.reduce((sum, { size }) => sum + size, 0) > limit.bytes) throw new Error(limit.text);
    const files: EditorFiles = {};
    for (const file of chosen) files[file.name] = { base64: await base64Of(file) };
    if (chosen.length > 0) await take(files);
  }
  picker.addEventListener("change", async () => {
    clearError();
    await read([...picker.files!]).catch((error: unknown) => showError(error, words));
    picker.value = "";
  });
}
