// Which declaration wins for each property of an element. jsdom takes the last, whatever its selector.
import { type Declaration, declarationsIn, isValid, supports } from "./declarations.ts";
import { matchesMedia } from "./media.ts";
import { matches, selectorsIn } from "./selectors.ts";
import { longhandsOf } from "./shorthands.ts";
import { userAgentStyle } from "./user-agent.ts";
import { implOf } from "./window.ts";

type AnyRule = CSSStyleRule &
  Partial<CSSImportRule & Pick<CSSSupportsRule, "conditionText"> & { name: string; nameList: string[] }>;

interface Rule {
  selectors: string;
  style: CSSStyleDeclaration;
  layer: string | undefined;
}

/** What goes before specificity, from weak to strong. */
const RANKS = { layer: 1e10, sheet: 1e13, inline: 2e13, important: 3e13 };

/** In the order in which they stand. `layers` gets the name of each as it is first met. */
function* rulesIn(rules: CSSRuleList, layers: string[], outer?: string, layer?: string): Generator<Rule> {
  let mayImport = true;
  for (const rule of Array.from(rules) as AnyRule[]) {
    mayImport &&= "href" in rule || "nameList" in rule;
    if ("appendRule" in rule || ("href" in rule && !mayImport)) continue;
    if (
      rule.media ? !matchesMedia(rule.media.mediaText) : rule.conditionText && !supports(rule.conditionText)
    )
      continue;
    const own = rule.layerName ?? (rule.cssRules ? rule.name : undefined) ?? layer;
    layers.push(...(rule.nameList ?? []), ...(own === undefined ? [] : [own]));
    const nested = (text: string): string =>
      text.includes("&") ? text.replaceAll("&", `:is(${outer})`) : `:is(${outer}) ${text}`;
    const selectors =
      rule.selectorText === undefined
        ? outer
        : outer
          ? selectorsIn(rule.selectorText)
              .map(({ text }) => nested(text))
              .join()
          : rule.selectorText;
    if (selectors && rule.style) yield { selectors, style: rule.style, layer: own };
    const inner = rule.styleSheet?.cssRules ?? rule.cssRules;
    if (inner) yield* rulesIn(inner, layers, selectors, own);
  }
}

/** Those that are in force. jsdom lists them as they were loaded, and not as they stand in the page. */
export function sheetsOf(document: Document): CSSStyleSheet[] {
  const list = implOf(document).styleSheets;
  const ownerOf = ({ ownerNode }: CSSStyleSheet): Element => implOf(ownerNode) ?? ownerNode;
  const isOn = (sheet: CSSStyleSheet): boolean =>
    !sheet.disabled &&
    ownerOf(sheet).getAttribute("disabled") === null &&
    matchesMedia(ownerOf(sheet).getAttribute("media") ?? "");
  return Array.from({ length: list.length }, (_, index): CSSStyleSheet => list.item(index))
    .filter(isOn)
    .sort((a, b) =>
      ownerOf(a).compareDocumentPosition(ownerOf(b)) & document.DOCUMENT_POSITION_FOLLOWING ? -1 : 1,
    )
    .concat(Array.from(document.adoptedStyleSheets ?? []));
}

const shadowSheets = new WeakMap<Element, { text: string; sheet: CSSStyleSheet }>();

/** jsdom reads no style sheet in a shadow root. */
function sheetsIn(root: ShadowRoot): CSSStyleSheet[] {
  const own = Array.from(root.querySelectorAll("style"), (element) => {
    const { textContent: text, ownerDocument } = element;
    if (shadowSheets.get(element)?.text !== text) {
      const sheet = new ownerDocument.defaultView!.CSSStyleSheet();
      sheet.replaceSync(text);
      shadowSheets.set(element, { text, sheet });
    }
    return shadowSheets.get(element)!.sheet;
  });
  return [...own, ...root.adoptedStyleSheets];
}

/** All that is declared for an element, from weak to strong. */
export function declaredFor(element: Element, pseudo: string): [name: string, value: string][] {
  const found: { rank: number; name: string; value: string }[] = [];
  const add = (declarations: Declaration[], rank: number, importantRank = rank): void => {
    for (const [name, value, isImportant] of declarations)
      found.push({ name, value, rank: isImportant ? importantRank + RANKS.important : rank });
  };
  const layers: string[] = [];
  const ofHost = element.shadowRoot && !pseudo ? sheetsIn(element.shadowRoot) : [];
  for (const { selectors, style } of ofHost.flatMap(({ cssRules }) => [...rulesIn(cssRules, [])])) {
    const conditions = selectorsIn(selectors).map(({ text }) => /^:host(?:\((.+)\))?$/.exec(text));
    if (conditions.some((own) => own && matches(element, own[1] ?? "*"))) add(declarationsIn(style), 0);
  }
  const root = element.getRootNode();
  for (const sheet of root.nodeType === root.DOCUMENT_FRAGMENT_NODE && "host" in root
    ? sheetsIn(root as ShadowRoot)
    : sheetsOf(element.ownerDocument))
    for (const { selectors, style, layer } of rulesIn(sheet.cssRules, layers)) {
      const fitting = selectorsIn(selectors).filter(({ text }) => matches(element, text, pseudo));
      if (fitting.length === 0) continue;
      const own = Math.max(...fitting.map(({ specificity }) => specificity));
      const ofLayer =
        layer === undefined ? RANKS.sheet : RANKS.layer * ([...new Set(layers)].indexOf(layer) + 1);
      // Among important declarations, the order of the layers is the other way round.
      add(declarationsIn(style), ofLayer + own, RANKS.sheet - ofLayer + own);
    }
  const inline = !pseudo && element.hasAttribute("style") && implOf(element).style;
  if (inline) add(declarationsIn(inline), RANKS.inline);
  return found.sort((a, b) => a.rank - b.rank).map(({ name, value }) => [name, value]);
}

/** Those for which a rule or their own style declares such a property. */
export function elementsDeclaring(elements: Element[], names: RegExp): Element[] {
  if (elements.length === 0) return [];
  const declares = (style: CSSStyleDeclaration): boolean =>
    declarationsIn(style).some(([name]) => names.test(name));
  const selectors = sheetsOf(elements[0]!.ownerDocument)
    .flatMap(({ cssRules }) => [...rulesIn(cssRules, [])])
    .flatMap((rule) => (declares(rule.style) ? selectorsIn(rule.selectors) : []));
  return elements.filter(
    (element) =>
      (element.hasAttribute("style") && implOf(element).style && declares(implOf(element).style)) ||
      selectors.some(({ text }) => matches(element, text)),
  );
}

/** By the name of each longhand. `fillIn` replaces each `var()` in a value. */
export function winnersOf(
  element: Element | undefined,
  declared: [name: string, value: string][],
  fillIn: (value: string) => string | undefined,
): Map<string, string> {
  const given = new Map(
    (element ? userAgentStyle(element) : []).flatMap(([name, value]) => longhandsOf(name, value)),
  );
  const winners = new Map(given);
  for (const [name, written] of declared.filter(([own]) => !own.startsWith("--"))) {
    const value = fillIn(written);
    for (const [longhand, own] of longhandsOf(name, value && isValid(name, value) ? value : "unset"))
      winners.set(longhand, own === "revert" ? (given.get(longhand) ?? "unset") : own);
  }
  return winners;
}
