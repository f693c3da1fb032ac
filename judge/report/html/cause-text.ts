import { spansOf } from "../code-spans.ts";
import type { Cause, Clue } from "../schema.ts";
import { type Content, markup } from "./markup.ts";

export function causeText(cause: Cause | Clue): Content {
  return spansOf(cause.text).map(({ text, isCode }) =>
    isCode ? markup`<code class="span">${text}</code>` : text,
  );
}
