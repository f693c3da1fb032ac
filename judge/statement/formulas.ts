import type { Element, Parents, Root, RootContent } from "hast";
import katex from "katex";
import { toMathmlCore } from "./mathml/core.ts";
import { sanitised } from "./sanitise.ts";
import { classesOf, contentOf, element, elementsIn, replaceElements, text, textIn, treeOf } from "./tree.ts";
import type { Warn } from "./warnings.ts";

export const FORMULA = /(\$\$(?!\$)[^]{1,5000}?\$\$|\\\([^]{1,5000}?\\\)|\\\[[^]{1,5000}?\\\])/;
const VERBATIM = /^(pre|code|samp|kbd|tt|math)$/;

/** KaTeX's MathML leaves out the `\tag` of a row in `align`, so a tag is set as text where it stands. */
const TAG_MACROS = {
  "\\tag": "\\@ifstar\\@baretag\\@bracketedtag",
  "\\@bracketedtag": "\\@baretag{(#1)}",
  "\\@baretag": "\\nonumber\\qquad\\text{#1}\\quad",
};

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

/** KaTeX would show the name of such a command, and drop its arguments. */
function refuseUntrusted({ command }: { command: string }): never {
  throw new Error(`a formula cannot use ${command}`);
}

/** A formula that KaTeX cannot read stays as it was written. */
export function typesetFormulas(tree: Root, file: string, warn: Warn): void {
  const macros = { ...TAG_MACROS };
  replaceElements(tree, (node, parent) => {
    if (!isFormula(node)) return undefined;
    const tex = textIn(node).replaceAll("\xa0", " ").trim();
    const standsAlone =
      (parent.type === "root" || /^(p|div)$/.test(parent.tagName)) && contentOf(parent).length === 1;
    const displayMode =
      standsAlone ||
      classesOf(node).includes("display") ||
      /\\begin\{(align|alignat|equation|gather|split|CD)\*?\}/.test(tex);
    try {
      const mathml = katex.renderToString(tex, {
        output: "mathml",
        displayMode,
        macros,
        strict: false,
        trust: refuseUntrusted,
        maxSize: 50,
      });
      // Inside <mo>, HTML takes <mspace/> for a start tag.
      const formula = treeOf(mathml.replace(/<(\w+)([^<>]*)\/>/g, "<$1$2></$1>"), file);
      toMathmlCore(formula, (_, cause) => warn(tex, cause));
      return elementsIn(sanitised(formula)).filter(({ tagName }) => tagName === "math");
    } catch (error) {
      const cause = error instanceof katex.ParseError ? error.rawMessage : (error as Error).message;
      warn(tex, `this formula is shown as it is written: ${cause}`);
      return [element("code", {}, [text(tex)])];
    }
  });
}
