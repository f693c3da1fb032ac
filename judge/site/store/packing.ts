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

export function newId(): string {
  return randomBytes(10).toString("hex");
}
