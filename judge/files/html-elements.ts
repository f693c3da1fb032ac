// HTML's elements, by what a statement does with them.

export const namesIn = (text: string): string[] => text.trim().split(/\s+/);

/** These reach the page as they are. */
export const KEPT: string[] = namesIn(`
  a abbr b blockquote br caption cite code dd del details dfn div dl dt em figcaption figure h1 h2 h3 h4 h5 h6
  hr i img ins kbd li mark ol p pre q s samp small span strong sub summary sup table tbody td tfoot th thead tr
  tt u ul var`);

/** These reach the page as another element. */
export const RENAMED: Map<string, string> = new Map([
  ["font", "span"],
  ["strike", "s"],
  ...namesIn("address article aside center fieldset footer header legend main nav section").map(
    (name): [string, string] => [name, "div"],
  ),
]);

/** These become a link to what they show. */
export const EMBEDS: string[] = namesIn("audio embed iframe object video");

/** These go with all that they hold. */
export const STRIPPED: string[] = namesIn(
  "script style template title noscript noembed noframes textarea select",
);

/** These show something that is not their text, and that no statement can have. */
export const CONTROLS: string[] = namesIn("canvas input meter progress");

/** The frame of a whole page. */
export const DOCUMENT: string[] = namesIn("html head body");

/** Of these only the content stays. */
const UNWRAPPED = namesIn(`
  acronym area base bdi bdo big button col colgroup data datalist dialog form hgroup label link map math menu meta
  nobr optgroup option output param picture rp rt ruby search slot source svg time track wbr`);

export const ELEMENTS: Set<string> = new Set(
  [KEPT, [...RENAMED.keys()], EMBEDS, STRIPPED, CONTROLS, DOCUMENT, UNWRAPPED].flat(),
);

/** These have no end tag. */
export const VOID: string[] = namesIn("area base br col embed hr img input link meta param source track wbr");

/** These may leave out their end tag inside the elements named here. */
export const CONTAINERS: Map<string, string[]> = new Map(
  Object.entries({
    "ul ol": "li",
    dl: "dd dt",
    table: "caption col colgroup tbody td tfoot th thead tr",
    select: "optgroup option",
    ruby: "rp rt",
  }).flatMap(([outer, inner]) => namesIn(inner).map((name): [string, string[]] => [name, namesIn(outer)])),
);

/** What these hold is no HTML. */
export const OPAQUE: string[] = namesIn(
  "iframe math noembed noframes noscript script style svg textarea title xmp",
);
