import type { Root } from "hast";
import { escapeFalseTags } from "../files/html-tags.ts";
import { adapt } from "./adapt.ts";
import { withoutCode } from "./false-markup.ts";
import { markdownToHtml } from "./markdown.ts";
import { toMathmlCore } from "./mathml/core.ts";
import { sanitised } from "./sanitise.ts";
import { treeOf } from "./tree.ts";
import { StatementWarnings } from "./warnings.ts";
import type { StatementWords } from "./words.ts";

/** A statement in Markdown or HTML as a sanitised tree, and what it lost on the way. */
export function safeTreeOf(
  { file, source, isMarkdown }: { file: string; source: string; isMarkdown: boolean },
  words: StatementWords,
): { tree: Root; warnings: StatementWarnings } {
  const warnings = new StatementWarnings(file, isMarkdown ? withoutCode(source) : source);
  const html = isMarkdown ? markdownToHtml(source, warnings) : source;
  warnings.addLostTags(html);
  const tree = treeOf(escapeFalseTags(html), file);
  adapt(tree, words, warnings.warn);
  toMathmlCore(tree, warnings.warn);
  return { tree: sanitised(tree), warnings };
}
