// Code and reports are stored as bytes, since a database cuts or refuses text with a NUL in it.
import { randomBytes } from "node:crypto";
import { promisify } from "node:util";
import { gunzip, gunzipSync, gzip, gzipSync } from "node:zlib";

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

/** These two are for what may be large, and let other requests go on. */
export function packLarge(data: unknown): Promise<Buffer> {
  return promisify(gzip)(JSON.stringify(data));
}

export async function unpackLarge<T>(bytes: Bytes): Promise<T> {
  return bytes.byteLength < 100_000
    ? unpack(bytes)
    : JSON.parse((await promisify(gunzip)(bufferOf(bytes))).toString());
}

export function newId(): string {
  return randomBytes(10).toString("hex");
}
