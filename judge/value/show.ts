import { reveal } from "./characters.ts";
import { digitsOf } from "./numbers.ts";
import { type DictEntry, type IntegerValue, type Value, identity, mapValue, propertyName } from "./value.ts";

/** The longest text that a report shows of one value at first, give or take its brackets. */
export const SHOWN_LENGTH = 1000;
/** The longest text of a failed case that a reader can ask to see. */
export const FULL_LENGTH = 50_000;
const ITEMS_BEFORE_FOCUS = 3;

export function quote(text: string): string {
  return reveal(JSON.stringify(text));
}

/** Where to start showing a text that is longer than `length`, so that `focus` is well in view. */
export function excerptStart(length: number, focus: number): number {
  return focus < length * 0.7 ? 0 : focus - Math.floor(length / 4);
}

/** At most `length` characters of `text`, from a little before `focus`, with `…` where it is cut. */
export function excerpt(text: string, length: number, focus = 0): string {
  if (text.length <= length) return text;
  const start = excerptStart(length, focus);
  const part = text.slice(start, start + length).replace(/^[\udc00-\udfff]|[\ud800-\udbff]$/g, "");
  return `${start > 0 ? "…" : ""}${part}${start + length < text.length ? "…" : ""}`;
}

type PartPrinter<T> = (part: T, room: number, focus: number[]) => string;

function showParts<T>(parts: T[], room: number, focus: number[], print: PartPrinter<T>): string {
  const [focused = 0, ...innerFocus] = focus;
  const run = (start: number, mustReach: number): string[] | undefined => {
    const shown = start > 0 ? ["…"] : [];
    let left = room;
    for (let index = start; index < parts.length; index++) {
      if (left <= 0 && index > mustReach) return index > focused ? [...shown, "…"] : undefined;
      const share = index === focused ? Math.max(left, room / 2) : index < mustReach ? room / 8 : left;
      shown.push(print(parts[index]!, share, index === focused ? innerFocus : []));
      left -= shown.at(-1)!.length + 2;
    }
    return shown;
  };
  return (run(0, -1) ?? run(Math.max(0, focused - ITEMS_BEFORE_FOCUS), focused)!).join(", ");
}

function showFields(fields: DictEntry[], room: number, focus: number[]): string {
  const inner = showParts(fields, room, focus, ([key, value], left, innerFocus) => {
    const name = excerpt(propertyName(key) ?? "?", Math.max(left, 40));
    const label = /^([A-Za-z_$][\w$]*|0|[1-9]\d{0,14})$/.test(name) ? name : quote(name);
    return `${name === "__proto__" ? '["__proto__"]' : label}: ${show(value, left, innerFocus)}`;
  });
  return inner ? `{ ${inner} }` : "{}";
}

function showInteger({ value, form }: IntegerValue, room: number, focus?: number): string {
  const digits = digitsOf(value);
  if (digits === undefined) return "(a huge bigint)";
  return excerpt(digits, room, focus) + (form === "bigint" || typeof value === "bigint" ? "n" : "");
}

/** The value as TypeScript. Past `room` characters it is shortened around the position in `focus`. */
export function show(value: Value, room: number = SHOWN_LENGTH, focus: number[] = []): string {
  const least = Math.max(room, 40);
  switch (value.kind) {
    case "none":
      return value.isHole ? "<empty>" : (value.form ?? "null");
    case "boolean":
    case "float":
      return String(value.value);
    case "integer":
      return showInteger(value, least, focus[0]);
    case "string":
      return quote(excerpt(value.value, least, focus[0]));
    case "date":
      return `new Date(${Number.isNaN(value.time) ? "NaN" : `"${new Date(value.time).toISOString()}"`})`;
    case "list":
      return `[${showParts(value.items, room - 2, focus, showItem)}]`;
    case "set":
      return value.items.length
        ? `new Set([${showParts(value.items, room - 11, focus, showItem)}])`
        : "new Set()";
    case "dict":
      if (value.form === "object") return showFields(value.entries, room - 4, focus);
      return value.entries.length
        ? `new Map([${showParts(value.entries, room - 11, focus, showEntry)}])`
        : "new Map()";
    case "other":
      return (
        excerpt(value.label, least) + (value.fields ? ` ${showFields(value.fields, room - 4, focus)}` : "")
      );
  }
}

const showItem: PartPrinter<Value> = (item, room, focus) => show(item, room, focus);
const showEntry: PartPrinter<DictEntry> = ([key, value], room, focus) =>
  `[${show(key, room)}, ${show(value, room, focus)}]`;

function sortedBy<T>(parts: T[], valueOf: (part: T) => Value): T[] {
  const keyed = parts.map((part) => {
    const value = valueOf(part);
    // A plain object has the key 10 as text, and it must still come after 2.
    const text = propertyName(value) ?? identity(value);
    return {
      part,
      number: /^-?\d/.test(text) && !Number.isNaN(Number(text)) ? Number(text) : Infinity,
      text,
    };
  });
  keyed.sort((a, b) => a.number - b.number || (a.text < b.text ? -1 : Number(a.text > b.text)));
  return keyed.map(({ part }) => part);
}

/** The same value with sets and dicts sorted, so that two of them line up side by side. */
export function inDisplayOrder(value: Value): Value {
  return mapValue(value, (part) => {
    if (part.kind === "set") return { ...part, items: sortedBy(part.items, (item) => item) };
    return part.kind === "dict" ? { ...part, entries: sortedBy(part.entries, ([key]) => key) } : part;
  });
}
