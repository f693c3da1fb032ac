import { isUtf8 } from "node:buffer";
import fs from "node:fs";
import { InputError, onUserPath } from "./input-error.ts";

export const MEGABYTE = 1024 * 1024;
const MAX_DOCUMENT_BYTES = 16 * MEGABYTE;

/** What editors and spreadsheets in Europe save besides UTF-8. With more to choose from, short files are misread. */
const OTHER_ENCODINGS = ["utf-16", "utf-16-le", "utf-16-be", "cp1252", "cp1250", "mac-roman"];

/** The encoding of these bytes, in jschardet's spelling. All but UTF-8 and UTF-16 have one byte a character. */
export function encodingOf(bytes: Buffer): string {
  // The detector takes longer to load than a submission takes to grade. UTF-16 can pass for UTF-8 with zeros.
  if (isUtf8(bytes) && !bytes.includes(0)) return "utf-8";
  // The detector overrules a byte order mark for one half of a surrogate pair.
  if (["fffe", "feff"].includes(bytes.toString("hex", 0, 2))) return "utf-16";
  const { chardet } = require("jschardet") as typeof import("jschardet");
  const options = { includeEncodings: OTHER_ENCODINGS, maxBytes: bytes.length, compatNames: false };
  // It names none for a short text with a control character.
  return chardet.detect(bytes, options).encoding ?? "cp1252";
}

/** The characters that these bytes stand for, such as the name of a file. */
export function decode(bytes: Buffer): string {
  const encoding = encodingOf(bytes);
  if (encoding === "utf-8") return bytes.toString();
  // Node's own decoder reads Windows-1252 as Latin-1 in some versions.
  return (require("iconv-lite") as typeof import("iconv-lite")).decode(bytes, encoding);
}

/** A file's text, with `\n` line ends and no byte order mark. Undefined when the bytes are not text. */
export function decodeText(bytes: Buffer): string | undefined {
  // An old editor keeps the mark of UTF-8 when it saves in its own encoding.
  const text = decode(bytes.subarray(bytes.toString("hex", 0, 3) === "efbbbf" ? 3 : 0));
  if (text.includes("\0")) return undefined;
  return text
    .replace(/^\ufeff+/, "")
    .replace(/\x1a$/, "")
    .replace(/\r\n?/g, "\n");
}

export function readBytes(file: string): Buffer {
  return onUserPath(file, () => {
    if (fs.statSync(file).size > MAX_DOCUMENT_BYTES) {
      throw new InputError({ file }, `the file is larger than ${MAX_DOCUMENT_BYTES / MEGABYTE} MB`);
    }
    return fs.readFileSync(file);
  });
}

/** Reads one of the teacher's documents. */
export function readText(file: string): string {
  const text = decodeText(readBytes(file));
  if (text === undefined) throw new InputError({ file, line: 1, column: 1 }, "this is not a text file");
  return text;
}
