// Where a statement's images and links lead.
import path from "node:path";
import type { Element, ElementContent, Parents } from "hast";
import type { Media } from "./media.ts";
import { ID_PREFIX } from "./sanitise.ts";
import { classesOf, element, replaceElements, text, textIn } from "./tree.ts";
import type { StatementWords } from "./words.ts";

interface Addressing {
  words: StatementWords;
  /** Undefined for a file that students may not have. */
  use: (address: string, mustBeImage: boolean) => { media: Media; url: string } | undefined;
}

const INLINE_IMAGE = /^data:image\/(png|jpeg|gif|webp|avif|bmp|svg\+xml)[;,]/;

function remote(address: string): URL | undefined {
  const whole = address.startsWith("//") ? `https:${address}` : address;
  return /^(https?|mailto):/.test(whole) && URL.canParse(whole) ? new URL(whole) : undefined;
}

function image(node: Element, isInLink: boolean, { words, use }: Addressing): ElementContent[] {
  const [source, alt] = [String(node.properties.src ?? ""), String(node.properties.alt ?? "")];
  const url = remote(source);
  if (url) {
    const label = text(words.elsewhere(alt || words.image, url.host));
    return [isInLink ? label : element("a", { href: url.href, rel: ["noreferrer"] }, [label])];
  }
  const src = INLINE_IMAGE.test(source) ? source : source && use(source, true)?.url;
  return [src ? element("img", { ...node.properties, src, alt }) : text(alt)];
}

function link(node: Element, addressing: Addressing): ElementContent[] {
  const { href, ...properties } = node.properties;
  const address = String(href ?? "");
  const url = remote(address);
  resolveAddresses(node, addressing, true);
  if (url) {
    const isEmbed = classesOf(node).includes("embed");
    const label = isEmbed ? [text(addressing.words.elsewhere(textIn(node), url.host))] : node.children;
    return [element("a", { ...properties, href: url.href, rel: ["noreferrer"] }, label)];
  }
  if (address.startsWith("#"))
    return [element("a", { ...properties, href: `#${ID_PREFIX}${address.slice(1)}` }, node.children)];
  const used = address ? addressing.use(address, false) : undefined;
  if (!used) return [element("span", properties, node.children)];
  const download = path.posix.basename(used.media.name);
  return [element("a", { ...properties, href: used.url, download }, node.children)];
}

/** Afterwards the statement loads nothing from another host, and leads to no local address but its media's. */
export function resolveAddresses(parent: Parents, addressing: Addressing, isInLink = false): void {
  replaceElements(parent, (node) => {
    if (node.tagName === "img") return image(node, isInLink, addressing);
    return node.tagName === "a" ? link(node, addressing) : undefined;
  });
}
