import { visible } from "../../report/visible.ts";

const MAX_QUOTED_LENGTH = 120;

export function oneLine(text: string): string {
  return visible(text).replaceAll("\n", "\\n");
}

/** A cell or a name, fit to stand in a message. */
export function quote(text: string): string {
  return `"${oneLine(text.length > MAX_QUOTED_LENGTH ? `${text.slice(0, MAX_QUOTED_LENGTH)}…` : text)}"`;
}

/** `a, b and c`, with a count for those past `most`. */
export function listOf(items: string[], most = 10): string {
  const shown = items.length > most ? [...items.slice(0, most), `${items.length - most} more`] : items;
  return shown.length > 1 ? `${shown.slice(0, -1).join(", ")} and ${shown.at(-1)}` : shown.join("");
}
