import fs from "node:fs";
import path from "node:path";
import { isClutter, isFile, isInside } from "../files/tree.ts";

export interface Media {
  /** Its path in the exercise, with forward slashes. */
  name: string;
  file: string;
  /** An SVG file can hold a script. It never runs in an `<img>`, but a server must keep it from running as a page. */
  type: string;
}

const IMAGES = {
  png: "image/png",
  jpg: "image/jpeg",
  jpeg: "image/jpeg",
  gif: "image/gif",
  webp: "image/webp",
  avif: "image/avif",
  bmp: "image/bmp",
  svg: "image/svg+xml",
};
const DOWNLOADS = {
  pdf: "application/pdf",
  txt: "text/plain",
  csv: "text/csv",
  tsv: "text/tab-separated-values",
  mp3: "audio/mpeg",
  wav: "audio/wav",
  mp4: "video/mp4",
  webm: "video/webm",
};
const TYPES = new Map(Object.entries({ ...IMAGES, ...DOWNLOADS }));
const PRIVATE_FOLDER = /^(solution|alternatives|mistakes|evaluation|workdir)$/i;

/** An address may be escaped or not, and the disk may store an accent in either form. */
function spellingsOf(address: string): string[] {
  const bare = address.replace(/[?#][^]*/, "");
  const unescaped = bare.replace(/(%[\da-f]{2})+/gi, (run) =>
    Buffer.from(run.replaceAll("%", ""), "hex").toString(),
  );
  return [unescaped, bare].flatMap((name) =>
    [name, name.normalize("NFC"), name.normalize("NFD")].map((own) => own.replaceAll("\\", "/")),
  );
}

/** The file that a statement means by an address, or the reason why students may not have it. */
export function findMedia(exerciseFolder: string, statement: string, address: string): Media | string {
  const file = spellingsOf(address)
    .map((name) => path.resolve(path.dirname(statement), name))
    .find((own) => isInside(exerciseFolder, own) && isFile(own));
  if (!file) return "the exercise has no such file";
  const parts = path.relative(exerciseFolder, file).split(path.sep);
  if (fs.realpathSync(file) !== path.join(fs.realpathSync(exerciseFolder), ...parts))
    return "a symbolic link is not followed";
  if (PRIVATE_FOLDER.test(parts[0]!) || parts.some(isClutter)) return "students get nothing from that folder";
  const type = TYPES.get(path.extname(file).slice(1).toLowerCase());
  if (!type?.startsWith("image/") && !(type && parts.includes("media")))
    return `a statement can use images, and from media/ also ${Object.keys(DOWNLOADS).join(", ")}`;
  return { name: parts.join("/"), file, type: type! };
}
