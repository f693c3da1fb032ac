// Code and reports are stored as bytes, since a database cuts or refuses text with a NUL in it.
import { randomBytes } from "node:crypto";
import { gunzipSync, gzipSync } from "node:zlib";

export type Bytes = Uint8Array | ArrayBuffer;

export function bufferOf(bytes: Bytes): Buffer {
  return bytes instanceof Uint8Array
    ? Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length)
    : Buffer.from(bytes);
}

export function pack(data: unknown): Buffer {
  return gzipSync(JSON.stringify(data));
}

export function unpack<T>(bytes: Bytes): T {
  return JSON.parse(gunzipSync(bytes).toString());
}

const [OPEN, COMMA, CLOSE] = ["[", ",", "]"].map((text) => gzipSync(text)) as [Buffer, Buffer, Buffer];

/** Faster than one by one: gzip files that are joined unpack as one text. */
export function unpackAll<T>(all: Bytes[]): T[] {
  const parts = all.flatMap((bytes) => [COMMA, bufferOf(bytes)]).slice(1);
  return JSON.parse(gunzipSync(Buffer.concat([OPEN, ...parts, CLOSE])).toString());
}

export function newId(): string {
  return randomBytes(10).toString("hex");
}
