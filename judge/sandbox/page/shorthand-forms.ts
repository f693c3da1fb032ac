// The shorthands that jsdom does not know: how a browser takes each apart, and how it writes it again.
import { isValid } from "./declarations.ts";
import { CORNERS, SIDES, corners, itemsOf, shortened, wordsOf } from "./shorthands.ts";

export interface ShorthandForm {
  longhands: string[];
  split(value: string): string[];
  join(parts: string[]): string;
}

const bySide = (longhands: string[]): ShorthandForm => ({
  longhands,
  split(value) {
    const [top = "", right = top, bottom = top, left = right] = wordsOf(value);
    return [top, right, bottom, left].slice(0, longhands.length);
  },
  join: (parts) => shortened([...parts]),
});

/** Each word goes to the first longhand that takes it. */
function sorted(longhands: string[], value: string): (string | undefined)[] {
  const parts: (string | undefined)[] = longhands.map(() => undefined);
  for (const word of wordsOf(value)) {
    const fits = (name: string, at: number): boolean => isValid(name, `${parts[at] ?? ""} ${word}`);
    // Any word could be a name.
    const isName = (name: string): boolean => /-(name|property)$/.test(name);
    const found = longhands.findIndex((name, at) => !isName(name) && fits(name, at));
    const at = found < 0 ? longhands.findIndex(isName) : found;
    if (at >= 0) parts[at] = `${parts[at] ?? ""} ${word}`.trim();
  }
  return parts;
}

/** `unwritten` are the values that a browser leaves out. */
const inAnyOrder = (longhands: string[], unwritten: string[] = []): ShorthandForm => ({
  longhands,
  split: (value) => sorted(longhands, value).map((own) => own ?? "initial"),
  join: (parts) =>
    parts.filter((own) => own !== "initial" && !unwritten.includes(own)).join(" ") || unwritten[0]!,
});

/** A list with commas, of which each longhand gets a list. */
function asList(
  name: string,
  defaults: Record<string, string>,
  write: (parts: string[], defaults: string[]) => string,
): ShorthandForm {
  const [longhands, usual] = [Object.keys(defaults).map((own) => `${name}-${own}`), Object.values(defaults)];
  return {
    longhands,
    split(value) {
      const items = itemsOf(value).map((item) => sorted(longhands, item));
      return usual.map((own, at) => items.map((parts) => parts[at] ?? own).join(", "));
    },
    join(parts) {
      const lists = parts.map(itemsOf);
      const itemAt = (_: string, at: number): string[] => lists.map((own) => own[at % own.length]!);
      return lists[0]!
        .map(itemAt)
        .map((own) => write(own, usual))
        .join(", ");
    },
  };
}

/** An end that is left out is `auto`, unless the start has a name. */
function gridLines(longhands: string[]): ShorthandForm {
  const implied = (parts: string[], at: number): string => {
    const start = parts[Math.max(0, at - longhands.length / 2)]!;
    return /^[a-z][\w-]*$/i.test(start) ? start : "auto";
  };
  return {
    longhands,
    split(value) {
      const parts = value.split("/").map((own) => own.trim());
      while (parts.length < longhands.length) parts.push(implied(parts, parts.length));
      return parts;
    },
    join(parts) {
      const last = parts.findLastIndex((own, at) => at === 0 || own !== implied(parts, at));
      return parts.slice(0, last + 1).join(" / ");
    },
  };
}

const FLOW = ["flex-direction", "flex-wrap"];
const TIMING = { "timing-function": "ease", delay: "0s" };
const both = (start: string, ends: string[]): string[] => ends.map((end) => `${start}-${end}`);

export const SHORTHAND_FORMS = new Map<string, ShorthandForm>([
  ["inset", bySide(SIDES)],
  ["gap", bySide(["row-gap", "column-gap"])],
  ["overflow", bySide(both("overflow", ["x", "y"]))],
  ...["items", "content", "self"].map(
    (own) => [`place-${own}`, bySide([`align-${own}`, `justify-${own}`])] as const,
  ),
  ...["margin", "padding"]
    .flatMap((box) => both(box, ["inline", "block"]))
    .map((name) => [name, bySide(both(name, ["start", "end"]))] as const),
  [
    "border-radius",
    {
      longhands: CORNERS.map((corner) => `border-${corner}-radius`),
      split: (value) => corners(wordsOf(value)).map(([, own]) => own!),
      join: (parts) =>
        [...new Set([0, -1].map((at) => shortened(parts.map((own) => wordsOf(own).at(at)!))))].join(" / "),
    },
  ],
  ["outline", inAnyOrder(both("outline", ["color", "style", "width"]))],
  ["list-style", inAnyOrder(both("list-style", ["position", "type", "image"]))],
  [
    "flex-flow",
    {
      ...inAnyOrder(FLOW, ["row", "nowrap"]),
      split: (value) => sorted(FLOW, value).map((own, at) => own ?? (at === 0 ? "row" : "nowrap")),
    },
  ],
  [
    "text-decoration",
    inAnyOrder(both("text-decoration", ["line", "thickness", "style", "color"]), ["none", "solid", "auto"]),
  ],
  ["grid-row", gridLines(both("grid-row", ["start", "end"]))],
  ["grid-column", gridLines(both("grid-column", ["start", "end"]))],
  ["grid-area", gridLines(["grid-row-start", "grid-column-start", "grid-row-end", "grid-column-end"])],
  [
    "transition",
    asList(
      "transition",
      { property: "all", duration: "0s", ...TIMING, behavior: "normal" },
      (parts, usual) => parts.filter((own, at) => own !== usual[at]).join(" ") || "all",
    ),
  ],
  [
    "animation",
    asList(
      "animation",
      {
        ...{ duration: "auto", ...TIMING, "iteration-count": "1", direction: "normal" },
        ...{ "fill-mode": "none", "play-state": "running", name: "none" },
      },
      (parts) => parts.join(" "),
    ),
  ],
]);
