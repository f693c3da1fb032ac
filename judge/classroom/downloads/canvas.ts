import { SOURCE_FILE } from "../../analysis/source-file.ts";
import { MEGABYTE, decodeText } from "../../files/text.ts";
import { type Item, stemOf } from "../../hand-in/item.ts";
import { SOURCE_LIMITS } from "../../hand-in/read.ts";
import { readCanvasNames } from "./canvas-names.ts";
import type { DownloadReader, DownloadedFile } from "./upload.ts";

const RENUMBERED = /-\d+(?=\.\w+$)/;
const MAX_SEARCHED_BYTES = 1_000_000;

export const readCanvas: DownloadReader = (items, _, sheet) => {
  const readings = readCanvasNames(
    items.map(({ name }) => name),
    sheet,
  );
  const [names, attachments] = [new Map<string, string>(), new Set<string>()];
  let isCanvas = true;
  const uploads = items.map((item, index): DownloadedFile | undefined => {
    const parts = readings[index];
    if (!parts) return undefined;
    const { name, id, late, attachment, file } = parts;
    // `lab_1_2_ann.ts` beside `lab_1_2_bo.ts` has the form too, but Canvas repeats no number like that.
    isCanvas &&= (names.get(id) ?? name) === name && !(attachment && attachments.has(`${id} ${attachment}`));
    names.set(id, name!);
    attachments.add(`${id} ${attachment}`);
    // An anonymous id is no user id, though it may be all digits.
    const person = name === undefined ? { name: `anon_${id}` } : { name: name || id, id };
    return {
      owner: id,
      person: { system: "canvas", ...person },
      item: file ? { ...item, name: file } : undefined,
      isLate: late !== undefined,
    };
  });
  return isCanvas ? uploads : [];
};

/** Canvas calls a file that is uploaded again `lib-1.ts`, which breaks the student's own imports. This undoes that. */
export async function withOwnNames(items: Item[]): Promise<Item[]> {
  if (items.length > SOURCE_LIMITS.files || !items.some(({ name }) => RENUMBERED.test(name))) return items;
  const code = items.filter(({ name, bytes }) => SOURCE_FILE.test(name) && bytes < MAX_SEARCHED_BYTES);
  let texts = "";
  for (const item of code)
    if (texts.length < SOURCE_LIMITS.megabytes * MEGABYTE) texts += decodeText(await item.read()) ?? "";
  const plainName = ({ name }: Item): string => name.replace(RENUMBERED, "");
  return items.map((item) => {
    // `week-1.ts` may be the student's own name for it.
    const isMeant =
      texts.includes(`/${stemOf(item.name)}`) ||
      items.some((other) => other !== item && plainName(other) === plainName(item));
    const isNeeded =
      texts.includes(`/${stemOf(plainName(item))}`) ||
      /^(index|solution|submission)$/i.test(stemOf(plainName(item)));
    return isNeeded && !isMeant ? { ...item, name: plainName(item) } : item;
  });
}
