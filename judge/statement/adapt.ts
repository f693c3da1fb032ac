// What the sanitiser would drop is first put in a form that it keeps.
import type { Element, ElementContent, Root } from "hast";
import { toHtml } from "hast-util-to-html";
import { EMBEDS, RENAMED } from "../files/html-elements.ts";
import { classesOf, element, elementsIn, replaceElements, text, textIn } from "./tree.ts";
import type { Warn } from "./warnings.ts";
import type { StatementWords } from "./words.ts";

/** An address with any other scheme does not get past the sanitiser. */
const FOREIGN_ADDRESS = /^(?!https?:|mailto:)[a-z][\w+.-]*:/;

/** The styles that carry meaning, such as the red of a playing card, each with the class that stands for it. */
const STYLES: [declaration: RegExp, className: string][] = [
  [/^text-align:center/, "center"],
  [/^text-align:right/, "right"],
  [/^float:right/, "aside"],
  [/^font-weight:(bold|[6-9]00)/, "bold"],
  [/^font-style:italic/, "italic"],
  [/^font-family:.*(mono|courier)/, "mono"],
  [/^background(-color)?:yellow/, "marked"],
  [/^color:(red|#f00$|#ff0000)/, "red"],
  [/^color:green/, "green"],
  [/^color:blue/, "blue"],
];

function declarationsOf({ tagName, properties: { style = "", align, color } }: Element): string[] {
  const implied = `${tagName === "img" ? "float" : "text-align"}:${tagName === "center" ? "center" : align};color:${color}`;
  return `${style};${implied}`.toLowerCase().replace(/\s/g, "").split(";");
}

function linkTo(embed: Element, words: StatementWords, warn: Warn): ElementContent[] {
  const href = [embed, ...elementsIn(embed)]
    .map(({ properties }) => properties.src ?? properties.data)
    .find(Boolean);
  if (!href) {
    warn(`<${embed.tagName}`, `<${embed.tagName}> has no address, so it is left out with all that it holds`);
    return [];
  }
  const label = String(embed.properties.title || words.embedded);
  return [element("a", { href: String(href), className: ["embed"] }, [text(label)])];
}

/** As an image, a drawing can run no script and load nothing. */
function asImage(drawing: Element): Element {
  Object.assign(drawing.properties, {
    xmlns: "http://www.w3.org/2000/svg",
    xmlnsXLink: "http://www.w3.org/1999/xlink",
  });
  const source = toHtml(drawing, { space: "svg" }).replace(/<!--[^]*?-->/g, "");
  const title = elementsIn(drawing).find(({ tagName }) => tagName === "title");
  return element("img", {
    src: `data:image/svg+xml;base64,${Buffer.from(source).toString("base64")}`,
    alt: title && textIn(title),
  });
}

export function adapt(tree: Root, words: StatementWords, warn: Warn): void {
  replaceElements(tree, (node) => {
    const { tagName, properties } = node;
    const declarations = declarationsOf(node);
    // Without its style, it would come into view.
    if (properties.hidden || declarations.some((own) => /^(display:none|visibility:hidden)/.test(own)))
      return [];
    if (EMBEDS.includes(tagName)) return linkTo(node, words, warn);
    if (tagName === "svg") return [asImage(node)];
    const address = String(properties.href ?? properties.src ?? "");
    if (FOREIGN_ADDRESS.test(address.toLowerCase()) && !(tagName === "img" && address.startsWith("data:")))
      warn(address, `${address.slice(0, 200)} is left out: an address must start with http, https or mailto`);
    const styles = STYLES.filter(([pattern]) => declarations.some((own) => pattern.test(own)));
    const className = [...classesOf(node), ...styles.map(([, name]) => name)];
    if (className.length > 0) properties.className = className;
    if (tagName === "a") properties.id ??= properties.name;
    if (tagName === "img") {
      if (properties.dataCaption) properties.title ??= String(properties.dataCaption);
      properties.width ??= declarations
        .map((own) => /^(?:max-)?width:(\d+(?:%|px))/.exec(own)?.[1])
        .find(Boolean);
      if (properties.width) delete properties.height;
    }
    node.tagName = RENAMED.get(tagName) ?? tagName;
    return undefined;
  });
}
