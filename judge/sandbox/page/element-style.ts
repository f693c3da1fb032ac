// An element's style, for the properties that need no layout: inherited, with variables filled in, in pixels and in rgb.
import { INHERITED_STYLES, INITIAL_STYLES } from "../../value/style-properties.ts";
import { calc } from "@csstools/css-calc";
import { declaredFor, winnersOf } from "./cascade.ts";
import { colourOf } from "./colours.ts";
import { SHORTHAND_FORMS } from "./shorthand-forms.ts";
import { SIDES, shortened } from "./shorthands.ts";
import { implOf } from "./window.ts";

export type Style = (name: string) => string;

const PIXELS: Record<string, number> = {
  px: 1,
  pt: 4 / 3,
  pc: 16,
  in: 96,
  cm: 96 / 2.54,
  mm: 9.6 / 2.54,
  q: 2.4 / 2.54,
  vw: 10.24,
  vh: 7.68,
  vmax: 10.24,
  vmin: 7.68,
};
const NAMED_LENGTHS: Record<string, string> = { thin: "1px", medium: "3px", thick: "5px", 0: "0px" };
const FONT_SIZES: Record<string, string> = {
  "xx-small": "9px",
  "x-small": "10px",
  small: "13px",
  medium: "16px",
  large: "18px",
  "x-large": "24px",
  "xx-large": "32px",
  smaller: `${1 / 1.2}em`,
  larger: "1.2em",
};
const AS_BLOCK: Record<string, string> = {
  inline: "block",
  "inline-block": "block",
  "inline-flex": "flex",
  "inline-grid": "grid",
  "table-cell": "block",
};
const IS_LENGTH = /^(margin|padding|max-|letter-|flex-basis|line-height|font-size)|-(width|radius|gap)$/;
const VARIABLE = /var\(\s*(--[\w-]+)\s*(?:,\s*((?:[^()]|\([^()]*\))*))?\)/;
const MAX_VARIABLES = 50;

const rounded = (number: number): string => String(Number(number.toPrecision(6)));

const hostOf = ({ parentNode }: Element): Element | undefined =>
  parentNode?.nodeType === parentNode?.DOCUMENT_FRAGMENT_NODE
    ? (parentNode as ShadowRoot | null)?.host
    : undefined;

class ElementStyle {
  private all: [name: string, value: string][] | undefined;
  private declared: Map<string, string> | undefined;
  private readonly known = new Map<string, string | undefined>();
  private readonly parent: ElementStyle | undefined;

  constructor(
    private readonly element: Element,
    private readonly pseudo = "",
  ) {
    const parent = pseudo ? element : (element.parentElement ?? hostOf(element));
    this.parent = parent ? cached(parent) : undefined;
  }

  readonly get: Style = (name) => {
    if (name.startsWith("--")) return this.variable(name) ?? "";
    if (!this.known.has(name)) this.known.set(name, this.shorthand(name) ?? this.computed(name));
    return this.known.get(name)!;
  };

  private get declarations(): [name: string, value: string][] {
    return (this.all ??= declaredFor(this.element, this.pseudo));
  }

  private variable(name: string): string | undefined {
    if (!this.known.has(name)) {
      // One that refers to itself has no value.
      this.known.set(name, undefined);
      const own = this.declarations.findLast(([other]) => other === name)?.[1];
      this.known.set(name, own === undefined ? this.parent?.variable(name) : this.fillIn(own));
    }
    return this.known.get(name);
  }

  private fillIn(value: string): string | undefined {
    for (let count = 0; count < MAX_VARIABLES; count++) {
      const [whole, name, fallback] = VARIABLE.exec(value) ?? [];
      if (!whole) return value.trim();
      const own = this.variable(name!) ?? fallback;
      if (own === undefined) break;
      value = value.replace(whole, () => own);
    }
    return undefined;
  }

  get winners(): Map<string, string> {
    return (this.declared ??= winnersOf(this.pseudo ? undefined : this.element, this.declarations, (value) =>
      this.fillIn(value),
    ));
  }

  /** As it is handed down. */
  private specified(name: string): string {
    const value = this.winners.get(name) ?? "unset";
    const inherits = value === "inherit" || (/^(unset|revert)$/.test(value) && name in INHERITED_STYLES);
    // A line height without a unit is inherited as that factor.
    if (inherits && this.parent)
      return name === "line-height" && /^[\d.]+$/.test(this.parent.specified(name))
        ? this.parent.specified(name)
        : this.parent.get(name);
    return /^(inherit|initial|unset|revert)$/.test(value) ? (INITIAL_STYLES[name] ?? "") : value;
  }

  private computed(name: string): string {
    const written = this.specified(name);
    if (name === "font-family")
      return written
        .split(/\s*,\s*/)
        .map((own) => own.replace(/^["']|["']$/g, ""))
        .map((own) => (/\s/.test(own) ? `"${own}"` : own))
        .join(", ");
    if (name === "content")
      return written
        .replace(/^attr\(([\w-]+)\)$/, (_, own) => JSON.stringify(this.element.getAttribute(own) ?? ""))
        .replace(/^'([^'"]*)'$/, '"$1"')
        .replace(/^normal$/, this.pseudo ? "none" : "$&");
    const value = name in INITIAL_STYLES ? written.toLowerCase() : written;
    if (name.endsWith("color"))
      return value === "currentcolor"
        ? ((name === "color" ? this.parent : this)?.get("color") ?? INITIAL_STYLES.color!)
        : (colourOf(value) ?? value);
    if (/^border-\w+-width$/.test(name) && /^(none|hidden)$/.test(this.get(name.replace("width", "style"))))
      return "0px";
    if (/^border-\w+-width$/.test(name))
      return this.length(name, value).replace(/^[\d.]+(?=px$)/, (own) =>
        String(Math.floor(Number(own)) || Math.ceil(Number(own))),
      );
    if (name === "float" && /^(absolute|fixed)$/.test(this.get("position"))) return "none";
    if (name === "letter-spacing" && parseFloat(value) === 0) return "normal";
    if (name === "font-weight") return this.weight(value);
    if (name === "opacity") return rounded(Math.min(1, parseFloat(value) / (value.endsWith("%") ? 100 : 1)));
    if (name.startsWith("overflow-") && value === "visible")
      return /^(visible|clip)$/.test(this.specified(name.endsWith("x") ? "overflow-y" : "overflow-x"))
        ? value
        : "auto";
    if (name === "display") {
      const isBlock =
        /^(absolute|fixed)$/.test(this.get("position")) ||
        this.get("float") !== "none" ||
        /flex|grid/.test(this.parent?.get("display") ?? "");
      return (isBlock && AS_BLOCK[value]) || value;
    }
    return IS_LENGTH.test(name) || /^(width|height|top|left|right|bottom)$/.test(name)
      ? this.length(name, value)
      : value;
  }

  private weight(value: string): string {
    const outer = (): number => Number(this.parent?.get("font-weight") ?? 400);
    if (value === "bolder") return outer() < 350 ? "400" : outer() < 550 ? "700" : "900";
    if (value === "lighter") return outer() < 550 ? "100" : outer() < 750 ? "400" : "700";
    return value === "normal" ? "400" : value === "bold" ? "700" : value;
  }

  private length(name: string, written: string): string {
    if (/[( ]/.test(written)) {
      const inPixels = written.replace(/(?<![\w.])[\d.]+[a-z%]+/g, (own) => this.length(name, own));
      return inPixels.includes("(") ? calc(inPixels, { precision: 4 }) : inPixels;
    }
    const isFont = name === "font-size";
    const value = (isFont ? FONT_SIZES[written] : undefined) ?? NAMED_LENGTHS[written] ?? written;
    const [, amount, unit = ""] = /^(-?[\d.]+)([a-z%]*)$/.exec(value) ?? [];
    const sizeOf = (style: ElementStyle | undefined): number => parseFloat(style?.get("font-size") ?? "16");
    const em = (): number => sizeOf(isFont ? this.parent : this);
    const root = this.element.ownerDocument.documentElement;
    const isRelative = isFont || name === "line-height";
    const size =
      unit === "em" || (unit === "" && name === "line-height")
        ? em()
        : unit === "rem"
          ? sizeOf(isFont && this.element === root ? undefined : cached(root))
          : unit === "%" && isRelative
            ? em() / 100
            : PIXELS[unit.replace(/^[dsl](?=v)/, "")];
    return amount === undefined || size === undefined ? value : `${rounded(Number(amount) * size)}px`;
  }

  private shorthand(name: string): string | undefined {
    const shortest = (names: string[]): string => shortened(names.map(this.get));
    if (name === "margin" || name === "padding") return shortest(SIDES.map((side) => `${name}-${side}`));
    if (/^border-(width|style|color)$/.test(name))
      return shortest(SIDES.map((side) => name.replace("-", `-${side}-`)));
    if (/^border-(top|right|bottom|left)$/.test(name))
      return ["width", "style", "color"].map((part) => this.get(`${name}-${part}`)).join(" ");
    if (name === "border")
      return new Set(SIDES.map((side) => this.get(`border-${side}`))).size === 1
        ? this.get("border-top")
        : "";
    if (name === "border-radius") {
      const { longhands, join } = SHORTHAND_FORMS.get(name)!;
      return join(longhands.map(this.get));
    }
    if (name === "text-decoration") {
      const [line, style, colour] = ["line", "style", "color"].map((part) => `${name}-${part}`) as [
        string,
        string,
        string,
      ];
      const others = [style, colour].filter((own) => this.specified(own) !== INITIAL_STYLES[own]);
      return [line, ...others].map(this.get).join(" ");
    }
    return name === "gap"
      ? shortest(["row-gap", "column-gap"])
      : name === "overflow"
        ? shortest(["overflow-x", "overflow-y"])
        : undefined;
  }
}

let cache = { stamp: "", document: undefined as unknown, styles: new WeakMap<Element, ElementStyle>() };

const cached = (element: Element): ElementStyle =>
  cache.styles.get(element) ?? cache.styles.set(element, new ElementStyle(element)).get(element)!;

/** Testing Library asks for the style of every ancestor of every element, so styles are kept while nothing changes. */
function current(element: Element): ElementStyle {
  const document = implOf(element.ownerDocument);
  if (cache.document !== document || cache.stamp !== String(document["_version"])) {
    cache = { stamp: String(document["_version"]), document, styles: new WeakMap() };
    // Focus and a tick in a box change no attribute.
    queueMicrotask(forgetStyles);
  }
  return cached(element);
}

export function styleOf(element: Element, pseudo = ""): Style {
  const own = current(element);
  return (pseudo ? new ElementStyle(element, pseudo) : own).get;
}

/** The properties that the element has a value of its own for. */
export const declaredNames = (element: Element): string[] => [...current(element).winners.keys()];

export const isRendered = (element: Element): boolean =>
  element.isConnected &&
  styleOf(element)("display") !== "none" &&
  (element.parentElement === null || isRendered(element.parentElement));

export function forgetStyles(): void {
  cache.document = undefined;
}
