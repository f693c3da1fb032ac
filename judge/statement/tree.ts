import type { Element, ElementContent, Nodes, Parents, Properties, Root, RootContent, Text } from "hast";
import { fromParse5 } from "hast-util-from-parse5";
import { parseHtml } from "../import/doctest/lines.ts";

export function treeOf(html: string, file: string): Root {
  return fromParse5(parseHtml(file, html, 1)) as Root;
}

export function text(value: string): Text {
  return { type: "text", value };
}

export function element(tagName: string, properties: Properties, children: ElementContent[] = []): Element {
  return { type: "element", tagName, properties, children };
}

export function textIn(node: Nodes): string {
  if (node.type === "text") return node.value;
  return "children" in node ? node.children.map(textIn).join("") : "";
}

export function classesOf({ properties: { className } }: Element): string[] {
  return Array.isArray(className) ? className.map(String) : [];
}

export function addClasses(node: Element, ...names: string[]): void {
  node.properties.className = [...new Set([...classesOf(node), ...names])];
}

export function childElementsOf({ children }: Parents): Element[] {
  return children.flatMap((child) => (child.type === "element" ? [child] : []));
}

/** The children, without the white space between them. */
export function contentOf({ children }: Parents): Nodes[] {
  return children.filter((child) => child.type !== "text" || child.value.trim() !== "");
}

/** In the order of the document. */
export function elementsIn({ children }: Parents): Element[] {
  return children.flatMap((child) => (child.type === "element" ? [child, ...elementsIn(child)] : []));
}

/** Offers each element, from the outside in. One that gets a replacement is not entered. */
export function replaceElements(
  parent: Parents,
  replace: (node: Element, parent: Parents) => ElementContent[] | undefined,
): void {
  parent.children = parent.children.flatMap((child): RootContent[] => {
    if (child.type !== "element") return [child];
    const replacement = replace(child, parent);
    if (!replacement) replaceElements(child, replace);
    return replacement ?? [child];
  });
}
