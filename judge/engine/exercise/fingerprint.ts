import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { onUserPath } from "../../files/input-error.ts";
import { isClutter, isFile, isInside, walk } from "../../files/tree.ts";
import { buildId } from "../../installation.ts";
import type { Exercise } from "./exercise.ts";

export function digestOf(content: string | Uint8Array): string {
  return createHash("sha256").update(content).digest("hex");
}

/**
 * Changes with the judge's build and with any file of the exercise or its packages. It holds no path, so shards on
 * other machines agree on it. `folder` is undefined for a bare testplan, whose neighbours are not its own.
 */
export function exerciseFingerprint(
  { plan, workdir, library, teacherFiles }: Exercise,
  folder: string | undefined,
  others: string[],
): string {
  const hash = createHash("sha256").update(buildId());
  const withoutPaths = (key: string, value: unknown): unknown => {
    if (key === "place" || key === "warnings") return undefined;
    if ((key === "file" || key === "reference") && typeof value === "string") return teacherFiles.get(value);
    return typeof value === "bigint" || (typeof value === "number" && !Number.isFinite(value))
      ? String(value)
      : value;
  };
  hash.update(JSON.stringify(plan, withoutPaths));
  const add = (name: string, content: Uint8Array = new Uint8Array()): unknown =>
    hash.update(`\0${name}\0${content.length}\0`).update(content);
  for (const file of workdir) add(file.path, file.content);
  for (const { name, content } of library.modules) add(name, content);
  for (const { name, text } of library.pageFiles ?? []) add(name, Buffer.from(text));
  for (const [name, text] of library.packages.files) add(name, Buffer.from(text));
  const nested = others
    .map((other) => path.resolve(other))
    .filter((other) => folder && isInside(path.resolve(folder), other));
  for (const { name } of folder ? onUserPath(folder, () => [...walk(folder, isClutter)]) : []) {
    const file = path.resolve(folder!, name);
    if (isFile(file) && !nested.some((other) => isInside(other, file)))
      add(
        name,
        onUserPath(file, () => fs.readFileSync(file)),
      );
  }
  return hash.digest("hex");
}
