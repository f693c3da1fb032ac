// Output need not be UTF-8. As in Python, a stray byte becomes a lone surrogate, which no valid output gives.

const STRAY_BASE = 0xdc00;
const STRAY_BYTE = /[\udc80-\udcff]/u;
/** By the length of a sequence. A smaller code point has a shorter form, which is the only valid one. */
const LEAST_CODE_POINT = [0, 0, 0x80, 0x800, 0x10000];

function codePointAt(bytes: Buffer, at: number, size: number): number | undefined {
  let point = bytes[at]! & (0xff >> size);
  for (let next = at + 1; next < at + size; next++) {
    if ((bytes[next] ?? 0) >> 6 !== 0b10) return undefined;
    point = (point << 6) | (bytes[next]! & 0x3f);
  }
  const isSurrogate = point >= 0xd800 && point <= 0xdfff;
  return point < LEAST_CODE_POINT[size]! || point > 0x10ffff || isSurrogate ? undefined : point;
}

function sizeOf(lead: number): number | undefined {
  if (lead < 0x80) return 1;
  if (lead < 0xc0 || lead > 0xf4) return undefined;
  return lead < 0xe0 ? 2 : lead < 0xf0 ? 3 : 4;
}

/** Different bytes give different texts. `toString` would give U+FFFD for every stray byte. */
export function decodeOutput(bytes: Buffer): string {
  const text = bytes.toString();
  if (!text.includes("\ufffd")) return text;
  const units = Buffer.alloc(2 * bytes.length);
  let end = 0;
  for (let at = 0; at < bytes.length;) {
    const size = sizeOf(bytes[at]!);
    const point = size && codePointAt(bytes, at, size);
    if (point === undefined) end = units.writeUInt16LE(STRAY_BASE + bytes[at]!, end);
    else if (point <= 0xffff) end = units.writeUInt16LE(point, end);
    else end += units.write(String.fromCodePoint(point), end, "utf16le");
    at += point === undefined ? 1 : size!;
  }
  return units.toString("utf16le", 0, end);
}

/** Its place in a text from `decodeOutput`, or -1. */
export function firstStrayByte(output: string): number {
  return output.search(STRAY_BYTE);
}

/** A text from `decodeOutput`, with each stray byte written as `\xe9`. */
export function spellBytes(output: string): string {
  return output.replace(
    new RegExp(STRAY_BYTE, "gu"),
    (stray) => `\\x${(stray.charCodeAt(0) - STRAY_BASE).toString(16)}`,
  );
}
