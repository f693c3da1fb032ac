import { visible } from "../visible.ts";

/** Text that is HTML already. All else that goes into a template is escaped. */
export class Markup {
  constructor(readonly text: string) {}
}

export type Content = Markup | string | number | false | undefined | Content[];

const ENTITIES: Record<string, string> = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;" };

/** Also takes the edge off what a CI runner would obey, for markup that is printed to its log. */
function escapeMarkup(text: string): string {
  return visible(text).replace(
    /[&<>"']|:(?=:)|#(?=#\[)/g,
    (character) => ENTITIES[character] ?? `&#${character.charCodeAt(0)};`,
  );
}

export function htmlOf(content: Content): string {
  if (Array.isArray(content)) return content.map(htmlOf).join("");
  if (content instanceof Markup) return content.text;
  return content === false || content === undefined ? "" : escapeMarkup(String(content));
}

/** A template's own line breaks and indentation are left out, so they never end up inside a `<pre>`. */
export function markup(parts: TemplateStringsArray, ...contents: Content[]): Markup {
  return new Markup(
    parts.map((part, index) => part.replace(/\n\s*/g, "") + htmlOf(contents[index])).join(""),
  );
}
