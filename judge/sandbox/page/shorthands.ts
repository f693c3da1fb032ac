// The shorthands that beginners write, as the longhands that they set.
import { INITIAL_STYLES } from "../../value/style-properties.ts";
import { colourOf } from "./colours.ts";

export const SIDES = ["top", "right", "bottom", "left"];
export const CORNERS = ["top-left", "top-right", "bottom-right", "bottom-left"];

const LINE_STYLE = /^(none|hidden|dotted|dashed|solid|double|groove|ridge|inset|outset)$/;
const LENGTH = /^(-?[\d.]+[a-z%]*|thin|medium|thick|(calc|min|max|clamp)\(.*)$/;
export const EVERYWHERE = /^(inherit|initial|unset|revert)$/;

type Parts = [name: string, value: string | undefined][];

/** Split at the spaces that are in no brackets or quotes. */
export const wordsOf = (value: string): string[] =>
  value.match(/(?:"[^"]*"|'[^']*'|\((?:[^()]|\([^()]*\))*\)|\S)+/g) ?? [];
/** Split at the commas that are in no brackets. */
export const itemsOf = (value: string): string[] =>
  (value.match(/(?:\((?:[^()]|\([^()]*\))*\)|[^,])+/g) ?? []).map((own) => own.trim());
export const isColour = (word: string): boolean =>
  /^currentcolor$/i.test(word) || colourOf(word) !== undefined;

/** The shortest way to write the values for two or four sides. */
export function shortened(values: string[]): string {
  while (values.length > 1 && values.at(-1) === values[Math.max(0, values.length - 3)]) values.pop();
  return values.join(" ");
}

function around(names: string[], [top, right = top, bottom = top, left = right]: string[]): Parts {
  return [top, right, bottom, left].map((value, index) => [names[index]!, value]);
}

function border(sides: string[], words: string[]): Parts {
  const parts = {
    width: words.find((own) => LENGTH.test(own)),
    style: words.find((own) => LINE_STYLE.test(own)),
    color: words.find(isColour),
  };
  return sides.flatMap((side) =>
    Object.entries(parts).map(([part, value]): Parts[number] => [`border-${side}-${part}`, value]),
  );
}

function font(words: string[]): Parts {
  const at = words.findIndex((own) => /^([\d.]+[a-z%]+|(x+-)?(small|large)(er|r)?|medium)(\/|$)/.test(own));
  const [size, height] = words[at]?.split("/") ?? [];
  const before = words.slice(0, Math.max(at, 0));
  return [
    ["font-style", before.find((own) => /^(italic|oblique)$/.test(own))],
    ["font-weight", before.find((own) => /^(bold(er)?|lighter|\d+)$/.test(own))],
    ["font-size", size],
    ["line-height", height],
    ["font-family", words.slice(at + 1).join(" ")],
  ];
}

function flex(words: string[]): Parts {
  const factors = words.filter((own) => /^[\d.]+$/.test(own));
  const [grow = words[0] === "none" ? "0" : "1", shrink = words[0] === "none" ? "0" : "1", zero] = factors;
  const basis =
    words.find((own) => !/^([\d.]+|none)$/.test(own)) ?? zero ?? (words[0] === "none" ? "auto" : "0%");
  return [
    ["flex-grow", grow],
    ["flex-shrink", shrink],
    ["flex-basis", basis],
  ];
}

export function corners(words: string[]): Parts {
  const names = CORNERS.map((own) => `border-${own}-radius`);
  const [wide, high] = words
    .join(" ")
    .split("/")
    .map((own) => around(names, wordsOf(own)));
  return wide!.map(([name, value], index) => [
    name,
    [...new Set([value, high?.[index]![1] ?? value])].join(" "),
  ]);
}

/** For text that runs from left to right. */
const LOGICAL_SIDES: Record<string, string> = {
  "inline-start": "left",
  "inline-end": "right",
  "block-start": "top",
  "block-end": "bottom",
};

function partsOf(name: string, words: string[]): Parts | undefined {
  const [, side] = /^border(?:-(top|right|bottom|left))?$/.exec(name) ?? [];
  if (name === "border" || side) return border(side ? [side] : SIDES, words);
  if (name === "margin" || name === "padding")
    return around(
      SIDES.map((own) => `${name}-${own}`),
      words,
    );
  if (/^border-(width|style|color)$/.test(name))
    return around(
      SIDES.map((own) => name.replace("-", `-${own}-`)),
      words,
    );
  if (/^(margin|padding)-(inline|block)$/.test(name))
    return (name.endsWith("inline") ? ["left", "right"] : ["top", "bottom"]).map((own, index) => [
      `${name.split("-")[0]}-${own}`,
      words[index] ?? words[0],
    ]);
  const [, box, logical] = /^(margin|padding)-(\w+-(?:start|end))$/.exec(name) ?? [];
  if (box) return [[`${box}-${LOGICAL_SIDES[logical!]}`, words[0]]];
  if (name.startsWith("place-"))
    return ["align", "justify"].map((own, index) => [name.replace("place", own), words[index] ?? words[0]]);
  const find = (pattern: RegExp): string | undefined =>
    words.filter((own) => pattern.test(own)).join(" ") || undefined;
  switch (name) {
    case "border-radius":
      return corners(words);
    case "all":
      return Object.keys(INITIAL_STYLES).map((own) => [own, undefined]);
    case "inset":
      return around(SIDES, words);
    case "grid-row-gap":
    case "grid-column-gap":
      return [[name.slice("grid-".length), words[0]]];
    case "background":
      return [["background-color", words.findLast(isColour)]];
    case "font":
      return font(words);
    case "flex":
      return flex(words);
    case "flex-flow":
      return [
        ["flex-direction", find(/^(row|column)/)],
        ["flex-wrap", find(/wrap/)],
      ];
    case "grid-gap":
    case "gap":
      return [
        ["row-gap", words[0]],
        ["column-gap", words[1] ?? words[0]],
      ];
    case "overflow":
      return [
        ["overflow-x", words[0]],
        ["overflow-y", words[1] ?? words[0]],
      ];
    case "list-style":
      return [["list-style-type", find(/^(?!inside|outside|url)/)]];
    case "text-decoration":
      return [
        ["text-decoration-line", find(/^(underline|overline|line-through)$/)],
        ["text-decoration-style", find(/^(solid|double|dotted|dashed|wavy)$/)],
        ["text-decoration-color", words.find(isColour)],
      ];
    default:
      return undefined;
  }
}

/** Any other property gives itself. */
export function longhandsOf(name: string, value: string): [name: string, value: string][] {
  const parts = partsOf(name, wordsOf(name === "font" ? value : value.toLowerCase()));
  const keyword = value.toLowerCase();
  if (EVERYWHERE.test(keyword)) return (parts ?? [[name]]).map(([own]) => [own, keyword]);
  return (parts ?? [[name, value]]).map(([own, given]) => [own, given ?? "initial"]);
}
