// Why a case on a page or a server did not get to its end.
import type { Messages } from "../messages/catalogue.ts";
import type { KnownHint } from "../report/codes.ts";
import type { Outcome } from "../sandbox/observation.ts";
import type { Absence } from "../sandbox/protocol.ts";
import { quote } from "../value/show.ts";

const SORTS = [
  [/label with the text(?: of)?: (.*)/, "label"],
  [/placeholder text(?: of)?: (.*)/, "placeholder"],
  [/alt text: (.*)/, "alt"],
  [/with the text: (.*?)\.?$/, "text"],
] as const;

/** Testing Library's own sentence stands where we have none. */
export function elementText({ name: message, available }: Absence, { web }: Messages): string {
  const [, role, name = ""] = /role "([\w-]+)"(?: and name [`"](.*)[`"])?/.exec(message) ?? [];
  const [pattern, sort] = SORTS.find(([own]) => own.test(message)) ?? [];
  const sought = role
    ? web.sought(role, name)
    : sort && web.sought(web.sorts[sort], pattern!.exec(message)![1]!);
  const say = message.startsWith("Found multiple")
    ? web.manyElements
    : message.startsWith("Unable to find")
      ? web.noElement
      : undefined;
  const first = sought && say ? say(sought) : message;
  return available.length > 0
    ? `${first} ${web.present(available.map((own) => quote(own)).join(", "))}`
    : first;
}

/** `request` is the line of a case that asks a server. */
export function webHint(
  outcome: Outcome,
  request: string | undefined,
  words: Messages,
): KnownHint | undefined {
  const { web } = words;
  if (outcome.kind === "missing" && outcome.absent.sort)
    return outcome.absent.sort === "server"
      ? { code: "no-server", text: web.noServer }
      : { code: "no-element", text: elementText(outcome.absent, words) };
  if (request && outcome.kind === "limit" && (outcome.limit === "never-settles" || outcome.limit === "sleep"))
    return { code: "no-response", text: web.noResponse(request) };
  const { page, notes = [] } = outcome.seen ?? {};
  if (page === undefined || !("thrown" in outcome)) return undefined;
  const { message, place } = outcome.thrown;
  if (/^Cannot (read|set) properties of null/.test(message)) {
    const searches = notes.filter(({ code }) => code !== "form-reloads" && code !== "handler-called");
    const search = searches.find((own) => own.place.line === place?.line) ?? searches.at(-1);
    if (!place) return { code: "null-element", text: web.nullInCase };
    if (search)
      return {
        code: "null-element",
        text: (search.code === "script-too-early" ? web.earlyElement : web.nullElement)(
          quote(search.subject),
        ),
      };
  }
  return outcome.kind === "uncaught" && outcome.isInPage
    ? { code: "uncaught-error", text: web.errorInPage }
    : undefined;
}
