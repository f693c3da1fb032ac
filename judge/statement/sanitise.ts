import type { Root } from "hast";
import { type Schema, sanitize } from "hast-util-sanitize";
import { KEPT, STRIPPED, namesIn } from "../files/html-elements.ts";
import { CLASSES } from "./style.ts";

/** Keeps a statement's ids apart from those of the page around it. */
export const ID_PREFIX = "statement-";

const MATH_TAGS = namesIn(`
  math annotation mfrac mi mmultiscripts mn mo mover mpadded mphantom mprescripts mroot mrow ms mspace
  msqrt mstyle msub msubsup msup mtable mtd mtext mtr munder munderover semantics`);
const MATH_ATTRIBUTES = namesIn(`
  accent accentunder depth display displaystyle encoding fence height largeop linethickness lspace
  mathbackground mathcolor mathsize mathvariant maxsize minsize movablelimits rspace scriptlevel separator
  stretchy voffset width`);

const SCHEMA: Schema = {
  tagNames: [...KEPT, ...MATH_TAGS],
  attributes: {
    ...Object.fromEntries(MATH_TAGS.map((name) => [name, MATH_ATTRIBUTES])),
    a: ["href"],
    img: ["src", "alt", "width", "height"],
    ol: ["start", "reversed", "type"],
    td: ["colSpan", "rowSpan"],
    th: ["colSpan", "rowSpan", "scope"],
    details: ["open"],
    "*": ["id", "title", "lang", "dir", ["className", ...CLASSES, /^language-[\w+-]+$/]],
  },
  protocols: { href: ["http", "https", "mailto"], src: ["http", "https", "data"] },
  clobber: ["id"],
  clobberPrefix: ID_PREFIX,
  // Of any other element that is not listed, the content stays.
  strip: ["head", ...STRIPPED],
};

/** Only what is on the lists above. Nothing in the result runs, or has a style attribute. */
export function sanitised(tree: Root): Root {
  return sanitize(tree, SCHEMA) as Root;
}
