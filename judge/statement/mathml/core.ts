// KaTeX writes MathML 3, and Chromium draws only MathML Core. The rest is rewritten, or gets a class of style.ts.
import type { Element, Root } from "hast";
import { addClasses, childElementsOf, element, elementsIn, text, textIn } from "../tree.ts";
import type { Warn } from "../warnings.ts";
import { spellOutAlphabet } from "./alphabets.ts";
import { breakLines, styleCells } from "./tables.ts";

/** The lines that each notation of `<menclose>` draws. */
const NOTATIONS = new Map(
  Object.entries({
    top: "top",
    bottom: "bottom",
    left: "left",
    right: "right",
    box: "top bottom left right",
    roundedbox: "top bottom left right rounded",
    circle: "top bottom left right circle",
    actuarial: "top right",
    madruwb: "bottom right",
    longdiv: "top left",
    phasorangle: "bottom angle",
    updiagonalstrike: "strike-up",
    downdiagonalstrike: "strike-down",
    horizontalstrike: "strike-across",
    verticalstrike: "strike-upright",
  }),
);
/** Few fonts can stretch these bars. KaTeX has no sign for a line segment, and writes "undefined". */
const BARS = ["‾", "undefined"];
/** KaTeX's signs that do not stretch, each with one that does. */
const FENCES = new Map(Object.entries({ "∣": "|", "∥": "‖" }));
/** These change what their content means, and Chromium shows it as one plain row. */
const UNDRAWN = /^(mfenced|mlabeledtr|mlongdiv|mstack|maction|mglyph)$/;

function enclose(node: Element, notations: string[]): void {
  node.tagName = "mrow";
  addClasses(
    node,
    ...notations.flatMap((own) => NOTATIONS.get(own)?.split(" ") ?? []).map((own) => `tex-${own}`),
  );
}

function rewriteEnclosure(node: Element, warn: Warn): void {
  const notations = String(node.properties.notation ?? "longdiv")
    .trim()
    .split(/\s+/);
  for (const own of notations.filter((name) => !NOTATIONS.has(name)))
    warn(own, `the notation ${own} is not drawn`);
  enclose(node, notations);
}

function rewriteAccent(node: Element): void {
  const [base, mark] = childElementsOf(node);
  if (!base || mark?.tagName !== "mo") return;
  const sign = textIn(mark);
  if (sign === "\u20d7") {
    // A combining arrow has no width, and lands beside its letter.
    mark.children = [text("→")];
    Object.assign(mark.properties, { stretchy: "false", mathsize: "70%" });
  } else if (mark.properties.stretchy === "true" && sign === "^") {
    // Fonts have wide forms only of the combining hat.
    mark.children = [text("\u0302")];
  } else if (sign === "◯" || BARS.includes(sign)) {
    node.children = [base];
    enclose(node, [sign === "◯" ? "circle" : node.tagName === "mover" ? "top" : "bottom"]);
  }
}

/** MathML Core reads the "+6pt" of "6pt wider" as the whole width, and cannot shift by a part of the width. */
function rewritePadding(node: Element): void {
  const { properties } = node;
  if (String(properties.width).startsWith("+")) {
    for (const name of ["width", "height", "lspace", "voffset"]) delete properties[name];
    addClasses(node, "tex-padded");
  }
  const shift = { "-1width": "tex-lap-left", "-0.5width": "tex-lap-centre" }[String(properties.lspace)];
  if (shift) node.children = [element("mrow", { className: [shift] }, node.children)];
  const border = /border:.* solid (\S+)/.exec(String(properties.style))?.[1];
  if (!border) return;
  node.children = [element("mpadded", { ...properties, style: undefined }, node.children)];
  node.properties = { mathcolor: border, className: ["tex-frame"] };
}

/** In HTML, what stands inside `<mo>` or `<mi>` is no longer MathML: `\overset{a}{=}` would read "=a". */
function rewriteNestedToken(node: Element): void {
  const inner = elementsIn(node);
  if (inner.length === 0) return;
  if (node.tagName === "mo" && !inner.some(({ tagName }) => tagName === "mo"))
    addClasses(node, "tex-operator");
  node.tagName = "mrow";
}

function rewriteToken(node: Element): void {
  const { tagName, properties } = node;
  const content = textIn(node);
  const isFence = properties.fence === "true" || properties.stretchy === "true";
  if (isFence && FENCES.has(content)) node.children = [text(FENCES.get(content)!)];
  // `\lvert x \rvert` would be spaced like "divides".
  if (properties.stretchy === "false" && FENCES.has(content))
    Object.assign(properties, { lspace: "0em", rspace: "0em" });
  // Only at the ends of a row does a bar stretch unasked.
  if (properties.fence === "true") properties.stretchy ??= "true";
  // KaTeX's negative spaces would be drawn as positive ones.
  if (tagName === "mtext" && /^\s\u2063$/.test(content)) node.children = [];
  // Chromium would set n log n as one word.
  if (tagName === "mi" && /^[a-z][a-z\s]+$/i.test(content)) addClasses(node, "function");
}

function rewrite(node: Element, warn: Warn): void {
  const { tagName, properties } = node;
  if (UNDRAWN.test(tagName)) warn(`<${tagName}`, `<${tagName}> is not drawn. Write this formula in TeX`);
  if (tagName === "menclose") rewriteEnclosure(node, warn);
  if (tagName === "mover" || tagName === "munder") rewriteAccent(node);
  if (tagName === "mpadded") rewritePadding(node);
  if (tagName === "mtable") styleCells(node);
  if (/^m([ino]|text)$/.test(tagName)) rewriteNestedToken(node);
  if (/^m([ino]|text)$/.test(node.tagName)) rewriteToken(node);
  if (String(properties.style).startsWith("text-shadow")) addClasses(node, "tex-bold");
  // A rule has the colour of the text, also on a dark page.
  if (tagName === "mspace" && properties.mathbackground === "black")
    properties.mathbackground = "currentColor";
  spellOutAlphabet(node);
  breakLines(node);
}

export function toMathmlCore(tree: Root, warn: Warn): void {
  const formulas = elementsIn(tree).filter(({ tagName }) => tagName === "math");
  for (const node of new Set(formulas.flatMap((math) => [math, ...elementsIn(math)]))) rewrite(node, warn);
}
