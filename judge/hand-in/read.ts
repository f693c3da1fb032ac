import fs from "node:fs";
import path from "node:path";
import { DATA_FILE, PAGE_FILE, SOURCE_FILE, type SourceFile } from "../analysis/source-file.ts";
import type { Fault, Rejection, Sources } from "../compile/program.ts";
import { MEGABYTE, decodeText } from "../files/text.ts";
import { byText, isClutter } from "../files/tree.ts";
import { type EnclosedFiles, enclosuresOf } from "./enclosures.ts";
import { MAX_PATH, itemAt, listFolder, onPath } from "./folder.ts";
import { type Item, ZIP_FILE } from "./item.ts";
import { ownWorkAmong } from "./roles.ts";

export const SOURCE_LIMITS = { megabytes: 4, files: 200, entries: 5000 } as const;
const PAGE_LIMITS = { megabytes: 2, files: 100 } as const;
/** For all of a hand-in's zips together. They leave room for a `node_modules`, which is never read. */
const ZIP_LIMITS = { megabytes: 100, entries: 100_000, zips: 100, depth: 2 } as const;
const OTHER_ARCHIVE = /\.(rar|7z|tar|t?gz|bz2|xz)$/i;
const PROJECT_SETTINGS = /(^|\/)(package(-lock)?|[tj]sconfig[\w.]*)\.json$/;

/** A student's source files, in memory. `name` is what they handed in: a file, a folder or a zip. */
export interface HandIn {
  name: string;
  files: SourceFile[];
}

/** A rejection is of the code alone. An exercise with questions or a rubric may still find its work in the enclosures. */
export type Received = (HandIn | Rejection) & {
  enclosures?: EnclosedFiles;
  /** Its HTML and CSS, which only an exercise with a page looks at. */
  pageFiles?: SourceFile[];
};

/** `Sources` are for a solution whose entry is known already. */
export type Submission = Received | (Sources & Pick<Received, "enclosures">);

export function isRejection(submission: Submission): submission is Rejection {
  return "code" in submission;
}

/** Whether a name stays inside the folder that it is part of, and can be a file's on any system. */
export function isPlainPath(name: string): boolean {
  const isPlain = (part: string): boolean => !/^\.{0,2}$/.test(part) && Buffer.byteLength(part) <= 255;
  return name.length <= MAX_PATH && !/[\0\\]/.test(name) && name.split("/").every(isPlain);
}

const totalBytes = (items: Item[]): number => items.reduce((sum, { bytes }) => sum + bytes, 0);
const namesOf = (items: Item[]): string[] => items.map(({ name }) => name);

/**
 * Where there is no code beside them, zips stand for what they hold. Several keep their names as folders.
 * `beside` gets the other files that stood next to a zip.
 */
async function unpacked(items: Item[], beside: Item[]): Promise<Item[] | Fault> {
  const spent = { bytes: 0, entries: 0, zips: 0 };
  for (let depth = 0; ; depth++) {
    const escaping = items.find(({ flaw }) => flaw === "escapes");
    if (escaping) return { code: "escaping-archive", detail: escaping.name };
    const zips = items.filter(({ name, flaw }) => ZIP_FILE.test(name) && !flaw);
    if (zips.length === 0 || ownWorkAmong(namesOf(items)).length > 0) return items;
    spent.bytes += totalBytes(zips);
    spent.zips += zips.length;
    if (
      depth === ZIP_LIMITS.depth ||
      spent.zips > ZIP_LIMITS.zips ||
      spent.bytes > ZIP_LIMITS.megabytes * MEGABYTE
    )
      return { code: "large-archive" };
    const { openZip } = await import("./zip.ts");
    for (const item of items) if (!zips.includes(item)) beside.push(item);
    items = [];
    for (const zip of zips) {
      const archive = await openZip(await zip.read(), ZIP_LIMITS.entries - spent.entries);
      spent.entries += archive.entries;
      items = items.concat(
        archive.items.map((item) => (zips.length > 1 ? { ...item, name: `${zip.name}/${item.name}` } : item)),
      );
    }
  }
}

/** As much as fits the limits: all code and data, or else all code, or else only the student's own work. */
function withinLimits(items: Item[]): Item[] | undefined {
  const code = items.filter(({ name }) => SOURCE_FILE.test(name));
  const data = items.filter(({ name }) => DATA_FILE.test(name) && !PROJECT_SETTINGS.test(name));
  const fits = (chosen: Item[]): boolean =>
    chosen.length <= SOURCE_LIMITS.files && totalBytes(chosen) <= SOURCE_LIMITS.megabytes * MEGABYTE;
  const whole = [[...code, ...data], code].find(fits);
  if (whole) return whole;
  const names = new Set(ownWorkAmong(namesOf(code)));
  const own = code.filter(({ name }) => names.has(name));
  return own.length > 0 && fits(own) ? own : undefined;
}

async function filesOf(items: Item[]): Promise<SourceFile[] | Fault> {
  const usable = items.filter(({ flaw, name }) => !flaw && name.length <= MAX_PATH);
  if (!usable.some(({ name }) => SOURCE_FILE.test(name))) {
    const archive = usable.find(({ name }) => OTHER_ARCHIVE.test(name));
    if (archive) return { code: "other-archive", detail: archive.name };
    return { code: items.some(({ flaw }) => flaw === "link") ? "link" : "no-source" };
  }
  const chosen = withinLimits(usable);
  if (!chosen) return { code: "too-large" };
  const files: SourceFile[] = [];
  for (const { name, read } of chosen.sort((a, b) => byText(a.name, b.name)))
    files.push({ name, text: decodeText(await read()) });
  return files;
}

/** The shallowest go first, as far as they fit. A project's reports and builds can hold many pages. */
async function pageFilesOf(items: Item[]): Promise<SourceFile[] | undefined> {
  const depthOf = ({ name }: Item): number => name.split("/").length;
  const usable = items.filter(({ name, flaw }) => !flaw && PAGE_FILE.test(name) && name.length <= MAX_PATH);
  const files: SourceFile[] = [];
  let room = PAGE_LIMITS.megabytes * MEGABYTE;
  for (const { name, bytes, read } of usable.sort(
    (a, b) => depthOf(a) - depthOf(b) || byText(a.name, b.name),
  )) {
    if (bytes > room || files.length === PAGE_LIMITS.files) continue;
    room -= bytes;
    files.push({ name, text: decodeText(await read()) });
  }
  return files.length > 0 ? files : undefined;
}

async function asFault(error: unknown): Promise<Fault> {
  if (error instanceof (await import("./zip.ts")).ZipError) return { code: error.code };
  throw error;
}

/** Reads what one student handed in. It rejects only for a fault of the machine. */
export async function handInOf(name: string, given: Item[]): Promise<Received> {
  const beside: Item[] = [];
  const items = await unpacked(given, beside).catch(asFault);
  const files = Array.isArray(items) ? await filesOf(items).catch(asFault) : items;
  const enclosures = await enclosuresOf(Array.isArray(items) ? [...beside, ...items] : given);
  const pageFiles = Array.isArray(items)
    ? await pageFilesOf(items).catch(async (error) => void (await asFault(error)))
    : undefined;
  const rest = { enclosures, ...(pageFiles && { pageFiles }) };
  return Array.isArray(files) ? { name, files, ...rest } : { ...files, file: name, ...rest };
}

/** Takes files that never were on a disk, under the rules for a folder. */
export function submissionOf(contents: Record<string, string | Uint8Array>): Promise<Received> {
  const items = Object.entries(contents)
    .filter(([name]) => !name.split("/").some(isClutter))
    .map(([name, content]): Item => ({
      name,
      bytes: Buffer.byteLength(content),
      read: async () => Buffer.from(content),
    }));
  return handInOf("submission", items);
}

/** Reads a file, a folder or a zip. `name` replaces the file's own, for platforms that drop the extension. */
export async function readSubmission(
  given: string | Buffer,
  name: string = path.basename(path.resolve(String(given))),
): Promise<Received> {
  // With a slash at its end, the path of a link would lead to the link's target.
  const location = typeof given === "string" ? Buffer.from(given.replace(/(?<=[^/])(\/\.?)+$/, "")) : given;
  const stats = onPath(location, (own) => fs.lstatSync(own));
  // In a student's repository, a link could point at the reference solution.
  if (stats.isSymbolicLink()) return { code: "link", file: name };
  if (stats.isDirectory()) {
    const items = listFolder(location, SOURCE_LIMITS.entries);
    return items ? handInOf(name, items) : { code: "too-large", file: name };
  }
  const isKnown = [SOURCE_FILE, ZIP_FILE, OTHER_ARCHIVE].some((pattern) => pattern.test(name));
  if (!stats.isFile()) return { code: "not-source", file: name };
  const items = [itemAt(name, location, stats)];
  return isKnown
    ? handInOf(name, items)
    : {
        code: "not-source",
        file: name,
        enclosures: await enclosuresOf(items),
        pageFiles: await pageFilesOf(items),
      };
}
