// Why a case on a page or a server did not get to its end.
import type { Messages } from "../messages/catalogue.ts";
import type { KnownHint } from "../report/codes.ts";
import type { Outcome } from "../sandbox/observation.ts";
import type { Absence, WebFacts } from "../sandbox/protocol.ts";
import { quote } from "../value/show.ts";

type Notes = NonNullable<WebFacts["notes"]>;

const MAX_SEARCHES = 5;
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

/** It is known which searches found nothing, and not whether the null came from one of them. */
function nullHint(
  place: Notes[number]["place"] | undefined,
  notes: Notes,
  web: Messages["web"],
): string | undefined {
  if (!place) return web.nullInCase;
  const searches = notes.filter(({ code }) => code !== "form-reloads" && code !== "handler-called");
  if (searches.length === 0) return undefined;
  const isHere = ({ place: own }: Notes[number]): boolean =>
    own.file === place.file && own.line === place.line;
  const listed = [...searches.filter(isHere), ...searches.filter((own) => !isHere(own))].slice(
    0,
    MAX_SEARCHES,
  );
  const names = listed.map(({ code, subject }) =>
    code === "script-too-early" ? web.tooEarly(quote(subject)) : quote(subject),
  );
  return web.nullElement([...names, ...(searches.length > listed.length ? ["…"] : [])].join(", "));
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
  const hint = /^Cannot (read|set) properties of null/.test(message) && nullHint(place, notes, web);
  if (hint) return { code: "null-element", text: hint };
  return outcome.kind === "uncaught" && outcome.isInPage
    ? { code: "uncaught-error", text: web.errorInPage }
    : undefined;
}
