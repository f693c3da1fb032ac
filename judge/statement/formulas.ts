import type { Element, Parents, Root, RootContent } from "hast";
import katex from "katex";
import { sanitised } from "./sanitise.ts";
import { classesOf, contentOf, element, elementsIn, replaceElements, text, textIn, treeOf } from "./tree.ts";

export const FORMULA = /(\$\$(?!\$)[^]{1,5000}?\$\$|\\\([^]{1,5000}?\\\)|\\\[[^]{1,5000}?\\\])/;
const VERBATIM = /^(pre|code|samp|kbd|tt|math)$/;

/** Where Unicode has each alphabet, and the letters of it that it has elsewhere. */
const ALPHABETS = new Map([
  ["double-struck", { start: 0x1d538, elsewhere: "ℂℍℕℙℚℝℤ" }],
  ["script", { start: 0x1d49c, elsewhere: "ℬℰℱℋℐℒℳℛℯℊℴ" }],
  ["fraktur", { start: 0x1d504, elsewhere: "ℭℌℑℜℨ" }],
]);

/** Holds the TeX of a formula that was written with its delimiters, until it is typeset. */
export function formulaElement(written: string): Element {
  const className = written.startsWith("\\[") ? ["pending-tex", "display"] : ["pending-tex"];
  return element("span", { className }, [text(written.slice(2, -2))]);
}

function isFormula(node: Element): boolean {
  return classesOf(node).includes("pending-tex");
}

export function markFormulas(parent: Parents): void {
  parent.children = parent.children.flatMap((child): RootContent[] => {
    if (child.type === "text")
      return child.value
        .split(FORMULA)
        .map((part, index) => (index % 2 === 1 ? formulaElement(part) : text(part)));
    if (child.type === "element" && !VERBATIM.test(child.tagName) && !isFormula(child)) markFormulas(child);
    return [child];
  });
}

/** Chromium ignores `mathvariant`, and would show the natural numbers as a plain N. */
function spellOutAlphabet(node: Element): void {
  const alphabet = ALPHABETS.get(String(node.properties.mathvariant));
  if (!alphabet) return;
  const spell = (letter: string): string =>
    [...alphabet.elsewhere].find((own) => own.normalize("NFKC") === letter) ??
    String.fromCodePoint(alphabet.start + parseInt(letter, 36) - 10 + (letter >= "a" ? 26 : 0));
  node.children = [text(textIn(node).replace(/[a-z]/gi, spell))];
  node.properties.mathvariant = "normal";
}

/** Chromium would set n log n as one word. */
function spaceFunctionName(node: Element): void {
  if (node.tagName === "mi" && /^[a-z]{2,}$/i.test(textIn(node))) node.properties.className = ["function"];
}

/** A formula that KaTeX cannot read stays as it was written. */
export function typesetFormulas(
  tree: Root,
  file: string,
  warn: (written: string, text: string) => void,
): void {
  const macros = {};
  replaceElements(tree, (node, parent) => {
    if (!isFormula(node)) return undefined;
    const tex = textIn(node).replaceAll("\xa0", " ").trim();
    const standsAlone =
      (parent.type === "root" || /^(p|div)$/.test(parent.tagName)) && contentOf(parent).length === 1;
    const displayMode =
      standsAlone || classesOf(node).includes("display") || /\\begin\{(align|equation|gather)\*?\}/.test(tex);
    try {
      const mathml = katex.renderToString(tex, {
        output: "mathml",
        displayMode,
        macros,
        strict: false,
        maxSize: 50,
      });
      const elements = elementsIn(sanitised(treeOf(mathml, file)));
      elements.forEach(spellOutAlphabet);
      elements.forEach(spaceFunctionName);
      return elements.filter(({ tagName }) => tagName === "math");
    } catch (error) {
      const cause = error instanceof katex.ParseError ? error.rawMessage : (error as Error).message;
      warn(tex, `this formula is shown as it is written: ${cause}`);
      return [element("code", {}, [text(tex)])];
    }
  });
}
