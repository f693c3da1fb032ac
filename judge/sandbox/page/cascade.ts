// Which declaration wins for each property of an element. jsdom takes the last, whatever its selector.
import { parse } from "css-tree";
import { matchesMedia } from "./media.ts";
import { longhandsOf } from "./shorthands.ts";
import { userAgentStyle } from "./user-agent.ts";
import { implOf } from "./window.ts";

interface SelectorNode {
  type: string;
  name?: string;
  children?: Iterable<SelectorNode> | null;
  loc?: { start: { offset: number }; end: { offset: number } };
}

interface Selector {
  text: string;
  specificity: number;
}

type Declaration = [name: string, value: string, isImportant: boolean];

/** What goes before specificity, from weak to strong. */
const RANKS = { userAgent: 0, sheet: 1e10, inline: 2e10, important: 3e10 };

function specificityOf({ type, name = "", children }: SelectorNode): number {
  const parts = [...(children ?? [])].map(specificityOf);
  if (type === "SelectorList") return Math.max(0, ...parts);
  if (type === "Selector") return parts.reduce((sum, own) => sum + own, 0);
  if (type === "PseudoClassSelector")
    return name === "where" ? 0 : /^(is|not|has)$/.test(name) ? Math.max(0, ...parts) : 1e3;
  if (type === "IdSelector") return 1e6;
  return /^(Class|Attribute)Selector$/.test(type) ? 1e3 : Number(type === "TypeSelector" && name !== "*");
}

const parsed = new Map<string, Selector[]>();

function selectorsIn(list: string): Selector[] {
  if (!parsed.has(list)) {
    try {
      const { children }: SelectorNode = parse(list, { context: "selectorList", positions: true });
      parsed.set(
        list,
        [...children!].map((own) => ({
          text: list.slice(own.loc!.start.offset, own.loc!.end.offset),
          specificity: specificityOf(own),
        })),
      );
    } catch {
      parsed.set(list, []);
    }
  }
  return parsed.get(list)!;
}

function matches(element: Element, selector: string): boolean {
  // A rule for a pseudo-element is not the element's, and nobody has visited a link.
  if (/::|:(before|after|first-l|visited)/.test(selector)) return false;
  try {
    return implOf(element).matches(selector);
  } catch {
    return false;
  }
}

function declarationsIn(style: CSSStyleDeclaration): Declaration[] {
  return Array.from(style, (name) => [
    name,
    style.getPropertyValue(name),
    style.getPropertyPriority(name) === "important",
  ]);
}

/** In the order in which they stand. */
function* rulesIn(
  rules: CSSRuleList,
  outer?: string,
): Generator<[selectors: string, style: CSSStyleDeclaration]> {
  for (const rule of Array.from(rules) as (CSSStyleRule & Partial<CSSImportRule>)[]) {
    if (rule.media && !matchesMedia(rule.media.mediaText)) continue;
    const nested = (own: string): string =>
      own.includes("&") ? own.replaceAll("&", `:is(${outer})`) : `:is(${outer}) ${own}`;
    const selectors =
      rule.selectorText === undefined
        ? outer
        : outer
          ? selectorsIn(rule.selectorText)
              .map(({ text }) => nested(text))
              .join()
          : rule.selectorText;
    if (selectors && rule.style) yield [selectors, rule.style];
    const inner = rule.styleSheet?.cssRules ?? rule.cssRules;
    if (inner && !("name" in rule && "appendRule" in rule)) yield* rulesIn(inner, selectors);
  }
}

/** By the name of each longhand. `fillIn` replaces each `var()` in a value. */
export function cascade(
  element: Element,
  fillIn: (value: string) => string | undefined,
  only: (name: string) => boolean,
): Map<string, string> {
  const found: { rank: number; name: string; value: string }[] = [];
  const add = (declarations: Declaration[], rank: number): void => {
    for (const [name, value, isImportant] of declarations)
      if (only(name)) found.push({ name, value, rank: rank + (isImportant ? RANKS.important : 0) });
  };
  add(
    userAgentStyle(element).map(([name, value]) => [name, value, false]),
    RANKS.userAgent,
  );
  const owners = implOf(element.ownerDocument).styleSheets;
  const sheets = (
    Array.from({ length: owners.length }, (_, index) => owners.item(index)) as CSSStyleSheet[]
  ).filter(({ disabled }) => !disabled);
  for (const sheet of sheets) {
    if (!matchesMedia((sheet.ownerNode as Element | null)?.getAttribute?.("media") ?? "")) continue;
    for (const [list, style] of rulesIn(sheet.cssRules)) {
      const fitting = selectorsIn(list).filter(({ text }) => matches(element, text));
      if (fitting.length > 0)
        add(declarationsIn(style), RANKS.sheet + Math.max(...fitting.map(({ specificity }) => specificity)));
    }
  }
  const inline: CSSStyleDeclaration | undefined = element.hasAttribute("style")
    ? implOf(element).style
    : undefined;
  if (inline) add(declarationsIn(inline), RANKS.inline);
  const winners = new Map<string, string>();
  for (const { name, value } of found.sort((a, b) => a.rank - b.rank))
    for (const [longhand, own] of longhandsOf(name, fillIn(value) ?? "unset")) winners.set(longhand, own);
  return winners;
}
