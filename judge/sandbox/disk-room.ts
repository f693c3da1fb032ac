// A write can fail for want of room, and `console` or a `catch` can hide that. It must never become a mark.
import fs from "node:fs";
import path from "node:path";
import { InputError, onUserPath } from "../files/input-error.ts";
import { MEGABYTE } from "../files/text.ts";
import { DISK_LIMITS } from "./workdir.ts";

const SOME_ROOM = Buffer.alloc(16 * 1024, 1);
const LIMIT_BYTES = DISK_LIMITS.megabytes * MEGABYTE;

/** Older versions of Node have no name for a quota's error. */
export const NO_ROOM_ERROR = /\b(ENOSPC|EDQUOT)\b|Unknown system error -122/;

/** The folder that the user chose for temporary files, above that of one process. */
const temporaryRoot = (folder: string): string => path.join(folder, "..", "..");

/** Throws if the disk takes no more. Only a real write shows a quota as well. */
export function proveRoom(folder: string, content: Buffer = SOME_ROOM): void {
  const probe = path.join(folder, "probe");
  onUserPath(temporaryRoot(folder), () => {
    try {
      fs.writeFileSync(probe, content);
    } finally {
      fs.rmSync(probe, { force: true });
    }
  });
}

export function proveRoomForLimit(folder: string): void {
  proveRoom(folder, Buffer.alloc(LIMIT_BYTES, 1));
}

/** The fault, if code that now holds `usedBytes` could have filled the disk while it kept to its limit. */
export function lackOfRoom(folder: string, usedBytes: number): InputError | undefined {
  const { bavail, bsize, files, ffree } = fs.statfsSync(folder);
  // Some file systems do not count their files.
  if (bavail * bsize + usedBytes >= LIMIT_BYTES && (files === 0 || ffree >= DISK_LIMITS.entries))
    return undefined;
  const cause = `the disk is full: code that writes files needs ${DISK_LIMITS.megabytes} MB free`;
  return new InputError({ file: temporaryRoot(folder) }, cause);
}
