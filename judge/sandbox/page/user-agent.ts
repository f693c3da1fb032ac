// The styles that a browser gives an element before any style sheet does.

import { isOpenPopover } from "./top-layer.ts";

const DISPLAYS: Record<string, string> = {
  block:
    "html body address article aside blockquote center dd details dialog div dl dt fieldset figcaption figure footer form h1 h2 h3 h4 h5 h6 header hgroup hr legend main menu nav ol optgroup option p pre search section summary ul",
  none: "area base datalist head link meta noscript param rp script style template title",
  "inline-block": "button input meter progress select textarea",
  "list-item": "li",
  table: "table",
  "table-caption": "caption",
  "table-header-group": "thead",
  "table-row-group": "tbody",
  "table-footer-group": "tfoot",
  "table-row": "tr",
  "table-cell": "td th",
};

const CONTROL =
  "color: rgb(0, 0, 0); font: 400 13.3333px Arial; letter-spacing: normal; text-transform: none; text-align: start";

const BUTTON =
  "text-align: center; cursor: default; box-sizing: border-box; padding: 1px 6px; border: 2px outset rgb(0, 0, 0); background-color: rgb(239, 239, 239)";
const BOX =
  "cursor: default; box-sizing: border-box; padding: 0; border: none; background-color: transparent";
const DISABLED = "cursor: default; background-color: rgba(239, 239, 239, 0.3)";

const STYLES: Record<string, string> = {
  body: "margin: 8px",
  "p dl": "margin: 1em 0",
  "ul ol menu": "margin: 1em 0; padding-left: 40px; list-style-type: disc",
  ol: "list-style-type: decimal",
  "blockquote figure": "margin: 1em 40px",
  dd: "margin-left: 40px",
  h1: "font-size: 2em; margin: 0.67em 0",
  h2: "font-size: 1.5em; margin: 0.83em 0",
  h3: "font-size: 1.17em; margin: 1em 0",
  h4: "margin: 1.33em 0",
  h5: "font-size: 0.83em; margin: 1.67em 0",
  h6: "font-size: 0.67em; margin: 2.33em 0",
  "h1 h2 h3 h4 h5 h6 th": "font-weight: bold",
  "b strong": "font-weight: bolder",
  "address cite dfn em i var": "font-style: italic",
  "ins u": "text-decoration-line: underline",
  "del s strike": "text-decoration-line: line-through",
  "small sub sup": "font-size: smaller",
  "code kbd pre samp": "font-family: monospace; font-size: 0.8125em",
  pre: "white-space: pre; margin: 1em 0",
  mark: "background-color: yellow; color: black",
  "th center": "text-align: center",
  "td th": "padding: 1px",
  table: "box-sizing: border-box",
  label: "cursor: default",
  "button input select textarea": CONTROL,
  button: BUTTON,
  caption: "text-align: -webkit-center",
  fieldset: "margin: 0 2px; padding: 0.35em 0.75em 0.625em; border: 2px groove rgb(239, 239, 239)",
  legend: "padding: 0 2px",
  select:
    "cursor: default; box-sizing: border-box; border: 1px solid rgb(118, 118, 118); background-color: rgb(239, 239, 239)",
  "input textarea": "cursor: text; background-color: white",
  input: "padding: 1px 2px; border: 2px inset rgb(118, 118, 118)",
  textarea:
    "white-space: pre-wrap; font-family: monospace; padding: 2px; border: 1px solid rgb(118, 118, 118)",
};

const byTag = new Map<string, string>();
for (const [tags, style] of [
  ...Object.entries(DISPLAYS).map(([display, own]) => [own, `display: ${display}`]),
  ...Object.entries(STYLES),
])
  for (const tag of tags!.split(" ")) byTag.set(tag, `${byTag.get(tag) ?? ""};${style}`);

export function userAgentStyle(element: Element): [name: string, value: string][] {
  const { localName: tag, parentElement: parent } = element;
  const has = (name: string): boolean => element.hasAttribute(name);
  const isHidden =
    has("hidden") ||
    (has("popover") && !isOpenPopover(element)) ||
    (tag === "dialog" && !has("open")) ||
    (tag === "input" && element.getAttribute("type") === "hidden");
  const outerList = /^[ou]l$/.test(tag) ? parent?.closest("ul, ol") : undefined;
  const isNested = outerList != null;
  const type = tag === "input" ? (element as HTMLInputElement).type : "";
  const isButton = tag === "button" || /^(submit|reset|button)$/.test(type);
  const fromAttribute = (attribute: string, name: string): string | false =>
    has(attribute) && `${name}: ${element.getAttribute(attribute)}`;
  const style = [
    byTag.get(tag),
    isButton && BUTTON,
    /^(checkbox|radio)$/.test(type) && BOX,
    has("disabled") &&
      /^(button|input|textarea)$/.test(tag) &&
      `${DISABLED}; color: ${isButton ? "rgba(16, 16, 16, 0.3)" : "rgb(84, 84, 84)"}`,
    /^(body|table|t[rdh])$/.test(tag) && fromAttribute("bgcolor", "background-color"),
    tag === "font" && fromAttribute("color", "color"),
    tag === "a" && has("href") && "color: rgb(0, 0, 238); text-decoration-line: underline; cursor: pointer",
    tag === "summary" && parent?.localName === "details" && "display: list-item",
    isNested && "margin: 0",
    isNested &&
      tag === "ul" &&
      `list-style-type: ${outerList.parentElement?.closest("ul, ol") ? "square" : "circle"}`,
    isHidden && "display: none",
  ];
  return style
    .filter(Boolean)
    .join(";")
    .split(";")
    .filter(Boolean)
    .map((own) => own.split(":").map((part) => part.trim()) as [string, string]);
}
