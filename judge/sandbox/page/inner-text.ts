// `innerText`: an element's text as it is shown, by the steps of the HTML standard.
import { isRendered, styleOf } from "./element-style.ts";

const BLOCK = /^(block|flex|grid|list-item|table|table-caption|flow-root)$/;
const WITHOUT_TEXT = /^(input|textarea|img|video|audio|canvas|iframe)$/;

/** A text, or the number of line breaks that must at least stand there. */
type Item = number | { text: string; collapses: boolean };

function transformed(text: string, transform: string): string {
  if (transform === "capitalize")
    return text.replace(/(?<![\p{L}\d'])\p{L}/gu, (letter) => letter.toUpperCase());
  return transform === "uppercase"
    ? text.toUpperCase()
    : transform === "lowercase"
      ? text.toLowerCase()
      : text;
}

function itemsOf(node: Node): Item[] {
  if (node.nodeType === node.TEXT_NODE) {
    const style = styleOf(node.parentElement!);
    if (style("visibility") !== "visible")
      return node.nodeValue!.trim() ? [{ text: "", collapses: false }] : [];
    const [text, space] = [transformed(node.nodeValue!, style("text-transform")), style("white-space")];
    if (space === "pre-line")
      return text
        .split("\n")
        .flatMap((line, index) => [
          ...(index > 0 ? [{ text: "\n", collapses: false }] : []),
          { text: line.replace(/[ \t]+/g, " "), collapses: true },
        ]);
    return /^(pre|break-spaces)/.test(space)
      ? [{ text, collapses: false }]
      : [{ text: text.replace(/[ \t\n\r\f]+/g, " "), collapses: true }];
  }
  if (node.nodeType !== node.ELEMENT_NODE) return [];
  const element = node as Element;
  const display = styleOf(element)("display");
  if (display === "none") return [];
  if (element.localName === "br") return [{ text: "\n", collapses: false }];
  // Such an element keeps the spaces on both its sides.
  if (WITHOUT_TEXT.test(element.localName))
    return BLOCK.test(display) ? [1] : [{ text: "", collapses: false }];
  const items = childItems(element);
  if (element.localName === "select")
    return [{ text: "", collapses: false }, ...items, { text: "", collapses: false }];
  const isFollowed = (): boolean =>
    element.nextElementSibling !== null ||
    (display === "table-row" && element.parentElement!.nextElementSibling?.querySelector("tr") != null);
  if (display === "table-cell" || display === "table-row")
    return [
      0,
      ...items,
      0,
      ...(isFollowed() ? [{ text: display === "table-cell" ? "\t" : "\n", collapses: false }] : []),
      0,
    ];
  if (display === "inline-block") return [{ text: joined(items), collapses: false }];
  const breaks = element.localName === "p" ? 2 : 1;
  return breaks === 2 || BLOCK.test(display) || element.localName === "option"
    ? [breaks, ...items, breaks]
    : items;
}

function childItems(element: Element): Item[] {
  const isClosed = element.localName === "details" && !element.hasAttribute("open");
  return [...element.childNodes].filter((own) => !isClosed || own.nodeName === "SUMMARY").flatMap(itemsOf);
}

function joined(items: Item[]): string {
  let [result, breaks, space, startsLine] = ["", 0, false, true];
  /** The spaces beside boxes without text, which stand after the breaks that still wait for a text. */
  let held = "";
  for (const item of items) {
    if (typeof item === "number") {
      [breaks, space, startsLine, held] = [Math.max(breaks, item), false, true, ""];
      continue;
    }
    const text = item.collapses ? item.text.replace(/^ | $/g, "") : item.text;
    space ||= item.collapses && item.text.startsWith(" ");
    if (text === "" && item.collapses) continue;
    if (text === "" && breaks > 0) {
      [held, space, startsLine] = [held + (space && !startsLine ? " " : ""), false, false];
      continue;
    }
    result +=
      (result === "" ? "" : "\n".repeat(breaks)) +
      held +
      (space && !startsLine && text !== "\n" ? " " : "") +
      text;
    held = "";
    [breaks, space, startsLine] = [0, item.collapses && item.text.endsWith(" "), text.endsWith("\n")];
  }
  return result;
}

export function innerTextOf(element: Element): string {
  if (!isRendered(element)) return element.textContent;
  return WITHOUT_TEXT.test(element.localName) ? "" : joined(childItems(element));
}
