import path from "node:path";
import type { Element, Root } from "hast";
import { nameOf } from "../course/find.ts";
import { readText } from "../files/text.ts";
import { isFile } from "../files/tree.ts";
import { contentOf, elementsIn, replaceElements, textIn } from "./tree.ts";

const isHeading = ({ tagName }: Element): boolean => /^h[1-6]$/.test(tagName);

function dodonaName(exerciseFolder: string, language: string): string | undefined {
  const file = path.join(exerciseFolder, "config.json");
  try {
    const names = isFile(file) ? JSON.parse(readText(file))?.description?.names : undefined;
    return [names?.[language], names?.en, names?.nl].find((name) => typeof name === "string" && name.trim());
  } catch (error) {
    // Reading the exercise reports broken JSON, with its line.
    if (error instanceof SyntaxError) return undefined;
    throw error;
  }
}

/** A statement from Dodona has no title of its own: its first heading is a part's, such as "Example". */
export function takeTitle(tree: Root, exerciseFolder: string, language: string): string {
  const [first] = elementsIn(tree).filter((node) => isHeading(node) && textIn(node).trim());
  const opens = first !== undefined && contentOf(tree)[0] === first;
  const isTop = first?.tagName === "h1";
  const named = opens && isTop ? undefined : dodonaName(exerciseFolder, language);
  if (named || !first || !(opens || isTop)) return named ?? nameOf(exerciseFolder);
  const images = elementsIn(first).filter(({ tagName }) => tagName === "img");
  replaceElements(tree, (node) => (node === first ? images : undefined));
  return textIn(first).replace(/\s+/g, " ").trim();
}

/** The page has the title as its `h1`, so the statement's headings start at `h2` and skip no level. */
export function renumberHeadings(tree: Root): void {
  let above: string[] = [];
  for (const heading of elementsIn(tree).filter(isHeading)) {
    above = [...above.filter((own) => own < heading.tagName), heading.tagName];
    heading.tagName = `h${Math.min(above.length + 1, 6)}`;
  }
}
