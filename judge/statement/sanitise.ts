import type { Root } from "hast";
import { type Schema, sanitize } from "hast-util-sanitize";
import { CLASSES } from "./style.ts";

/** Keeps a statement's ids apart from those of the page around it. */
export const ID_PREFIX = "statement-";

const words = (text: string): string[] => text.trim().split(/\s+/);

const HTML_TAGS = words(`
  a abbr b blockquote br caption cite code dd del details dfn div dl dt em figcaption figure h1 h2 h3 h4 h5 h6
  hr i img ins kbd li mark ol p pre q s samp small span strong sub summary sup table tbody td tfoot th thead tr
  tt u ul var`);
const MATH_TAGS = words(`
  math annotation menclose mfrac mi mmultiscripts mn mo mover mpadded mphantom mprescripts mroot mrow ms mspace
  msqrt mstyle msub msubsup msup mtable mtd mtext mtr munder munderover semantics`);
const MATH_ATTRIBUTES = words(`
  accent accentunder columnalign columnlines depth display displaystyle encoding fence height largeop
  linebreak linethickness lspace mathcolor mathsize mathvariant maxsize minsize movablelimits notation rspace
  scriptlevel separator stretchy voffset width`);

const SCHEMA: Schema = {
  tagNames: [...HTML_TAGS, ...MATH_TAGS],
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
  strip: words("head script style template title noscript noembed noframes textarea select"),
};

/** Only what is on the lists above. Nothing in the result runs, or has a style attribute. */
export function sanitised(tree: Root): Root {
  return sanitize(tree, SCHEMA) as Root;
}
