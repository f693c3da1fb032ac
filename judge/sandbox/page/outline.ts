// A page's body as indented HTML, short enough for a report.

const MAX = { lines: 60, text: 100, depth: 20 };
const UNSHOWN = /^(script|style|noscript|template)$/;
const WITHOUT_END = /^(area|br|col|embed|hr|img|input|source|track|wbr)$/;

const brief = (text: string): string => (text.length > MAX.text ? `${text.slice(0, MAX.text)}…` : text);
const textOf = (node: Node): string =>
  brief(
    (node.textContent ?? "")
      .slice(0, 10 * MAX.text)
      .replace(/\s+/g, " ")
      .trim(),
  );

function tagOf(element: Element): string {
  const attributes = new Map([...element.attributes].slice(0, 10).map(({ name, value }) => [name, value]));
  // What was typed or ticked is in no attribute.
  const { value, checked, type } = element as HTMLInputElement;
  if (element.localName === "input" && /^(checkbox|radio)$/.test(type))
    void (checked ? attributes.set("checked", "") : attributes.delete("checked"));
  else if (/^(input|textarea|select)$/.test(element.localName) && (value || attributes.has("value")))
    attributes.set("value", value);
  return `<${[element.localName, ...[...attributes].map(([name, own]) => (own || name === "value" ? `${name}=${JSON.stringify(brief(own))}` : name))].join(" ")}>`;
}

export function outlineOf(document: Document): string {
  const lines: string[] = [];
  function addChildren(parent: Node, depth: number): void {
    for (let node = parent.firstChild; node && lines.length <= MAX.lines; node = node.nextSibling) {
      const indent = "  ".repeat(depth);
      const element = node.nodeType === node.ELEMENT_NODE ? (node as Element) : undefined;
      if (node.nodeType === node.TEXT_NODE && textOf(node)) lines.push(indent + textOf(node));
      if (!element || UNSHOWN.test(element.localName)) continue;
      const end = WITHOUT_END.test(element.localName) ? "" : `</${element.localName}>`;
      if (!element.firstElementChild || depth === MAX.depth)
        lines.push(indent + tagOf(element) + (element.firstElementChild ? "…" : textOf(element)) + end);
      else {
        lines.push(indent + tagOf(element));
        addChildren(element, depth + 1);
        lines.push(indent + end);
      }
    }
  }
  if (document.body) addChildren(document.body, 0);
  return [...lines.slice(0, MAX.lines), ...(lines.length > MAX.lines ? ["…"] : [])].join("\n");
}
