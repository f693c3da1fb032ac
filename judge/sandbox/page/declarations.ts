// The declarations of a style, as a browser keeps them: in their order, and without those that make no sense.
import { lexer } from "css-tree";
import { CSSStyleDeclaration as Style } from "cssstyle";
import type { Impl } from "./window.ts";

export type Declaration = [name: string, value: string, isImportant: boolean];

const verdicts = new Map<string, boolean>();
const MAX_VERDICTS = 10_000;

/** A value with a variable can only be judged once that is filled in. */
export function isValid(name: string, value: string): boolean {
  if (name.startsWith("--") || /\b(var|env)\(/i.test(value)) return true;
  const key = `${name}:${value}`;
  if (verdicts.size > MAX_VERDICTS) verdicts.clear();
  if (!verdicts.has(key)) verdicts.set(key, !lexer.matchProperty(name, value).error);
  return verdicts.get(key)!;
}

/** jsdom merges and reorders the declarations of a rule, so they are noted as the parser gives them. */
const written = new WeakMap<object, Declaration[]>();
const { setProperty } = Style.prototype;
let isSetting = false;

Style.prototype.setProperty = function (this: Impl, name: string, value: string, priority?: string): void {
  const noted = written.get(this);
  if (!noted || isSetting) return setProperty.call(this, name, value, priority);
  noted.push([name.startsWith("--") ? name : name.toLowerCase(), String(value), priority === "important"]);
  ruleChanges++;
  isSetting = true;
  try {
    setProperty.call(this, name, value, priority);
  } finally {
    isSetting = false;
  }
};

// The parser assigns this as it begins a rule.
Object.defineProperty(Style.prototype, "parentRule", {
  set(this: Impl, rule: unknown) {
    this["_parentRule"] = rule;
    written.set(this, []);
  },
});

/** A number that is no part of a name, a colour, a text or an address. */
const NUMBER = /"[^"]*"|'[^']*'|url\([^)]*\)|(?<![\w#.-])(-?\d*\.\d+(?:e-?\d+)?)/g;

/** With six digits, and with a unit for a length of zero. */
function asBrowsersKeepIt(name: string, value: string): string {
  if (value === "0" && isValid(name, "1px") && !isValid(name, "1")) return "0px";
  return value.replace(NUMBER, (whole, number?: string) =>
    number === undefined ? whole : String(Number(Number(number).toPrecision(6))),
  );
}

let ruleChanges = 0;

/** How often a script has changed a rule, which makes the notes on it out of date. */
export const countRuleChanges = (): number => ruleChanges;

function noteChange(style: Impl): void {
  if (isSetting || !style.parentRule) return;
  written.delete(style);
  ruleChanges++;
}

/** What becomes of a value in an element's own style. Undefined keeps it out. */
export const storing: { inline?: (style: Impl, name: string, value: string) => string | undefined } = {};

let isListing = false;

/** Whether it is jsdom or the cascade that reads a style's names now, and no script. */
export const isListingNames = (): boolean => isListing;

/** Runs a method of arrays on a style's names. */
function onStyleNames(style: Impl, method: "indexOf" | "slice" | "splice", ...values: unknown[]): unknown {
  isListing = true;
  try {
    return Reflect.apply(Array.prototype[method], style, values);
  } finally {
    isListing = false;
  }
}

/** The build makes jsdom call these. `storeStyle` gets each value that a style takes. */
declare const PRIVATE: {
  storeStyle(style: Impl, name: string, value: unknown): unknown;
  onStyleNames: typeof onStyleNames;
};
PRIVATE.onStyleNames = onStyleNames;
PRIVATE.storeStyle = (style, name, value) => {
  noteChange(style);
  if (typeof value !== "string" || value === "" || name.startsWith("--")) return value;
  const kept = asBrowsersKeepIt(name, value);
  return storing.inline && !style.parentRule ? storing.inline(style, name, kept) : kept;
};

const { removeProperty } = Style.prototype;
Style.prototype.removeProperty = function (this: Impl, name: string): string {
  noteChange(this);
  return removeProperty.call(this, name);
};

export function declarationsIn(style: CSSStyleDeclaration): Declaration[] {
  const kept = (name: string): Declaration => [
    name,
    style.getPropertyValue(name),
    style.getPropertyPriority(name) === "important",
  ];
  return (written.get(style) ?? (onStyleNames(style, "slice") as string[]).map(kept)).filter(
    ([name, value]) => isValid(name, value),
  );
}

/** The condition of `@supports` and of `CSS.supports`. */
export function supports(condition: string): boolean {
  const text = condition.trim();
  const parts = text.match(/\w*\((?:[^()]|\((?:[^()]|\([^()]*\))*\))*\)|[^\s()]+/g) ?? [];
  const [, name, value] = /^([\w-]+)\s*:(.+)$/s.exec(text) ?? [];
  if (name) return isValid(name, value!.trim());
  if (parts[0] === "not") return !supports(parts.slice(1).join(" "));
  if (parts.length <= 1)
    return text.startsWith("selector(") || (/^\(.*\)$/s.test(text) && supports(text.slice(1, -1)));
  const terms = parts.filter((_, index) => index % 2 === 0);
  return parts[1] === "or" ? terms.some(supports) : terms.every(supports);
}
