// `element.style` as a browser gives it back. jsdom keeps most values as they were written, and knows few shorthands.
import { CSSStyleDeclaration as Style, propertyList } from "cssstyle";
import { colourOf } from "./colours.ts";
import { isListingNames, storing } from "./declarations.ts";
import { guess } from "./guesses.ts";
import { SHORTHAND_FORMS } from "./shorthand-forms.ts";
import { EVERYWHERE, isColour, itemsOf, longhandsOf, wordsOf } from "./shorthands.ts";
import type { Impl } from "./window.ts";

const COLOUR = /"[^"]*"|url\([^)]*\)|#[\da-f]{3,8}\b|\b(?:rgb|hsl)a?\([^()]*\)/gi;
/** Neither jsdom nor we take these apart. */
const OTHER_SHORTHAND =
  /^(grid(-template)?|columns|column-rule|mask|border-(image|inline|block)|inset-(inline|block)|scroll-(margin|padding))$/;

const isActive = (style: Impl): boolean => storing.inline !== undefined && !style.parentRule;
const valuesOf = (style: Impl): Map<string, string> => style["_values"];
const withUnit = (word: string): string => (word === "0" ? "0px" : word);

function shadow(words: string[]): string {
  const rank = (word: string): number => (isColour(word) ? 0 : word === "inset" ? 2 : 1);
  return words
    .toSorted((a, b) => rank(a) - rank(b))
    .map(withUnit)
    .join(" ");
}

function position([first = "", second = "center", ...rest]: string[]): string {
  const isTurned = rest.length === 0 && (/^(top|bottom)$/.test(first) || /^(left|right)$/.test(second));
  return [...(isTurned ? [second, first] : [first, second]), ...rest].map(withUnit).join(" ");
}

/** Where versions of Chromium differ from jsdom and from each other. The other answer means the same. */
function withDoubt(style: Impl, name: string, value: string): string {
  if (/^border(-(top|right|bottom|left))?$/.test(name) && value === "medium")
    return guess("a border of none", value, "medium none");
  const isLeftOut =
    name.startsWith("background-") && /^(none|transparent|repeat|0% 0%|auto|scroll)$/.test(value);
  return isLeftOut && valuesOf(style).has("background")
    ? guess(`${name} in a shorthand`, value, "initial")
    : value;
}

function asWrittenBack(name: string, written: string): string {
  if (/\bvar\(/.test(written) || name in propertyList) return written;
  const value = written
    .replace(COLOUR, (own) => (/^("|url)/i.test(own) ? own : (colourOf(own.toLowerCase()) ?? own)))
    .replace(/"[^"]*"|url\([^)]*\)|\s*,\s*|\s+/g, (own) => (own.trim() === "," ? ", " : own.trim() || " "));
  if (name.endsWith("-shadow")) return itemsOf(value).map(wordsOf).map(shadow).join(", ");
  if (name.endsWith("filter"))
    return value.replace(/(?<=drop-shadow\()(?:[^()]|\([^()]*\))*/g, (own) => shadow(wordsOf(own)));
  if (name === "content") return value.replace(/^'([^'"]*)'$/, '"$1"');
  if (/^(transform-origin|object-position)$/.test(name) && !EVERYWHERE.test(value))
    return position(wordsOf(value));
  if (name === "transform")
    return value.replace(/\b(translate|rotate|skew)\w*\([^()]*\)/g, (call, sort: string) =>
      call.replace(/(?<=[( ])0(?=[,)])/g, sort === "translate" ? "0px" : "0deg"),
    );
  if (name === "aspect-ratio")
    return value.replace(/^([\d.]+)(?: ?\/ ?([\d.]+))?$/, (_, wide, high = 1) => `${wide} / ${high}`);
  const form = SHORTHAND_FORMS.get(name);
  return form && !EVERYWHERE.test(value) ? form.join(partsOf(name, value)) : value;
}

function partsOf(name: string, value: string): string[] {
  const { longhands, split } = SHORTHAND_FORMS.get(name)!;
  if (/\bvar\(/.test(value)) return longhands.map(() => "");
  if (EVERYWHERE.test(value)) return longhands.map(() => value);
  const isLength = !/^(transition|animation|grid)/.test(name);
  return split(value).map((own) => (isLength ? wordsOf(own).map(withUnit).join(" ") : own));
}

const shorthandsOf = (longhand: string): string[] =>
  [...SHORTHAND_FORMS].flatMap(([name, { longhands }]) => (longhands.includes(longhand) ? name : []));

const { getPropertyValue, removeProperty, setProperty } = Style.prototype;

/** A style keeps either a shorthand, or some of its longhands. Undefined if the value went into a shorthand. */
function store(style: Impl, name: string, written: string): string | undefined {
  const value = asWrittenBack(name, written);
  for (const longhand of SHORTHAND_FORMS.get(name)?.longhands ?? []) removeProperty.call(style, longhand);
  if (/\bvar\(/.test(value) || EVERYWHERE.test(value) || style.getPropertyPriority(name)) return value;
  for (const shorthand of shorthandsOf(name).toReversed()) {
    const { longhands, join } = SHORTHAND_FORMS.get(shorthand)!;
    const parts: string[] = longhands.map((own) => (own === name ? value : style.getPropertyValue(own)));
    if (parts.includes("") || [shorthand, ...longhands].some((own) => style.getPropertyPriority(own)))
      continue;
    style["_setProperty"](shorthand, join(parts));
    return undefined;
  }
  return value;
}

Style.prototype.getPropertyValue = function (this: Impl, name: string): string {
  const own: string = getPropertyValue.call(this, name);
  if (!isActive(this)) return own;
  if (own) return withDoubt(this, name, own);
  for (const [stored, value] of valuesOf(this)) {
    const at = SHORTHAND_FORMS.get(stored)?.longhands.indexOf(name) ?? -1;
    if (at >= 0) return partsOf(stored, value)[at]!;
    if (OTHER_SHORTHAND.test(stored) && name.startsWith(stored.replace(/s?$/, "-")))
      return guess(`${name} in a shorthand`, "", "none");
  }
  return "";
};

// jsdom forgets `!important` for the properties that it does not know.
Style.prototype.setProperty = function (this: Impl, name: string, value: string, priority?: string): void {
  setProperty.call(this, name, value, priority);
  if (
    priority === "important" &&
    isActive(this) &&
    valuesOf(this).has(name) &&
    !this.getPropertyPriority(name)
  )
    this["_setProperty"](name, valuesOf(this).get(name), priority);
};

Style.prototype.removeProperty = function (this: Impl, name: string): string {
  if (!isActive(this)) return removeProperty.call(this, name);
  const before = this.getPropertyValue(name);
  for (const longhand of SHORTHAND_FORMS.get(name)?.longhands ?? []) removeProperty.call(this, longhand);
  for (const shorthand of shorthandsOf(name).filter((own) => valuesOf(this).has(own))) {
    const parts = partsOf(shorthand, removeProperty.call(this, shorthand));
    for (const [at, longhand] of SHORTHAND_FORMS.get(shorthand)!.longhands.entries())
      if (longhand !== name) this["_setProperty"](longhand, parts[at]);
  }
  removeProperty.call(this, name);
  return before;
};

const isShorthand = (name: string): boolean =>
  SHORTHAND_FORMS.has(name) || OTHER_SHORTHAND.test(name) || longhandsOf(name, "inherit")[0]![0] !== name;

// A browser counts each longhand of a shorthand, and their number grows with its version.
Object.defineProperty(Style.prototype, "length", {
  get(this: Impl): number {
    const length: number = this["_length"];
    const isInDoubt = !isListingNames() && isActive(this) && [...valuesOf(this).keys()].some(isShorthand);
    return isInDoubt ? guess("the length of a style with a shorthand", length, length + 1) : length;
  },
});

export function keepInlineStyles(asBrowsersDo: boolean): void {
  storing.inline = asBrowsersDo ? store : undefined;
}
