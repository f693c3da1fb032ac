// The tags of which students see nothing, or not what the teacher may have meant.
import { CONTAINERS, CONTROLS, DOCUMENT, ELEMENTS, STRIPPED, VOID } from "../files/html-elements.ts";
import { type TagCandidate, isBare, isShown, tagCandidatesIn } from "../files/html-tags.ts";

interface LostTag {
  offset: number;
  written: string;
  cause: string;
}

export const UNCLOSED_COMMENT = "this comment is never closed, so all that follows is left out";
const AS_TEXT = "To show it as text, write &lt; for its <";

function causeFor(tag: TagCandidate, isInHead: boolean): string | undefined {
  const { kind, name, written, isPaired, isText } = tag;
  if (kind === "comment" && !/--!?>$/.test(written)) return UNCLOSED_COMMENT;
  if (kind !== "start" || isText || (isInHead && name === "title")) return undefined;
  if (STRIPPED.includes(name)) return `<${name}> is left out, with all that it holds. ${AS_TEXT}`;
  if (CONTROLS.includes(name)) return `<${name}> is left out. ${AS_TEXT}`;
  // Word's own tags have a prefix, and nobody misses them.
  if (!ELEMENTS.has(name) && !name.includes(":"))
    return `<${name}> is no element of HTML, so only what it holds is shown. ${AS_TEXT}`;
  const needsEnd = isShown(name) && name !== "p" && !VOID.includes(name) && !CONTAINERS.has(name);
  return needsEnd && !isPaired && isBare(tag)
    ? `${written} is read as a tag, and never closed. ${AS_TEXT}`
    : undefined;
}

export function lostTagsIn(html: string): LostTag[] {
  let isInHead = false;
  return tagCandidatesIn(html).flatMap((tag) => {
    if (!tag.isText && DOCUMENT.includes(tag.name)) isInHead = tag.kind === "start" && tag.name !== "body";
    else if (/^<!doctype/i.test(tag.written)) isInHead = true;
    const cause = causeFor(tag, isInHead);
    return cause ? [{ offset: tag.offset, written: tag.written, cause }] : [];
  });
}
