// Canvas joins a name, two numbers and a file's name with underscores, and both names can hold numbers too.
import { groupBy } from "../../collections.ts";
import type { ClassSheet } from "../../gradebook/sheets/class-sheet.ts";
import { groupColumns, groupIn, spellingsOf } from "../../gradebook/sheets/group-names.ts";
import { namesAgree, squashedName } from "../../gradebook/sheets/names.ts";

/** One way to read the name of a file. Typed text and links have no attachment and no file. */
interface CanvasFileName {
  /** Undefined under anonymous grading. */
  name?: string;
  late?: string;
  id: string;
  attachment?: string;
  file?: string;
}

const END = String.raw`_(?:(?<attachment>\d+)_(?<file>[^/]+)|(?:text|link)\.html)$`;
const ANONYMOUS = new RegExp(String.raw`^(?<late>LATE_)?anon_(?<id>[^\W_]+)${END}`);
const AFTER_NAME = new RegExp(String.raw`^_(?<late>LATE_)?(?<id>\d+)${END}`);
/** A number below this is more likely to end the name of a group than to be a user's. */
const LEAST_USUAL_ID = 100;

function readingsOf(path: string): CanvasFileName[] {
  const anonymous = ANONYMOUS.exec(path)?.groups;
  if (anonymous) return [{ ...anonymous, id: anonymous.id! }];
  const longestName = /^[^\s/\p{Lu}]*/u.exec(path)![0];
  return [...longestName.matchAll(/_/g)].flatMap(({ index }) => {
    const parts = AFTER_NAME.exec(path.slice(index))?.groups;
    return parts ? [{ ...parts, id: parts.id!, name: path.slice(0, index) }] : [];
  });
}

/** Those that pass the test, or all if none does. */
function preferring<T>(items: T[], test: (item: T) => unknown): T[] {
  return items.some(test) ? items.filter(test) : items;
}

function fitsItsRow({ name = "", id }: CanvasFileName, sheet: ClassSheet): boolean {
  const [entry, own] = [sheet.rowOf("canvas", id), squashedName(name)];
  if (!entry) return false;
  if (own && entry.name && namesAgree(own, entry.name)) return true;
  return groupColumns(sheet.layout).some((column) =>
    spellingsOf(groupIn(entry, column), "canvas").includes(name),
  );
}

/** The likeliest reading of each path, or undefined where it has none. */
export function readCanvasNames(paths: string[], sheet?: ClassSheet): (CanvasFileName | undefined)[] {
  const all = paths.map(readingsOf);
  const ownerOf = ({ name, id }: CanvasFileName): string => `${name} ${id}`;
  const attachmentOf = (reading: CanvasFileName): string => `${ownerOf(reading)} ${reading.attachment}`;
  const [byOwner, byAttachment] = [groupBy(all.flat(), ownerOf), groupBy(all.flat(), attachmentOf)];
  const isPossible = (own: CanvasFileName): boolean =>
    !own.id.startsWith("0") &&
    (!own.attachment ||
      (!own.attachment.startsWith("0") && byAttachment.get(attachmentOf(own))!.length === 1));
  const filesOf = (own: CanvasFileName): number => byOwner.get(ownerOf(own))!.length;
  const sizeOf = ({ attachment }: CanvasFileName): number => Number(attachment ?? Number.MAX_VALUE);

  return all.map((readings) => {
    if (readings.length < 2) return readings[0];
    const possible = preferring(readings, isPossible);
    const fitting = sheet && possible.find((own) => fitsItsRow(own, sheet));
    if (fitting) return fitting;
    // One person's files belong together, and a school has more files than users.
    const most = Math.max(...possible.map(filesOf));
    const shared = possible.filter((own) => filesOf(own) === most);
    const likeliest =
      shared.find((own) => Number(own.id) >= LEAST_USUAL_ID && sizeOf(own) > Number(own.id)) ??
      shared.reduce((best, own) => (sizeOf(own) > sizeOf(best) ? own : best));
    // An earlier number is part of a group's name, also if some user has it.
    return (
      shared.slice(shared.indexOf(likeliest)).findLast(({ id }) => sheet?.rowOf("canvas", id)) ?? likeliest
    );
  });
}
