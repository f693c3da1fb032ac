// The classic mistakes with a page, from what it noted while a case failed.
import type { WebFacts } from "../../sandbox/protocol.ts";
import type { Finding } from "../finding.ts";
import { type Told, family } from "../rule.ts";
import { handlerCalled } from "./component-causes.ts";

type Note = NonNullable<WebFacts["notes"]>[number];

const quoted = (text = ""): string => `\`${JSON.stringify(text)}\``;

/** The page does the finding. Its finder gets each note that has the rule's code. */
const pageRule = family<[note: Note], Told>();

export const PAGE_MISTAKES = [
  pageRule({
    code: "script-too-early",
    title: {
      en: "A script that runs before the page is there",
      nl: "Een script dat loopt voor de pagina er is",
    },
    messages: {
      en: "This looks for $1 before the browser has read that part of the page. Give the script `defer`, put it at the end of the body, or wait for `DOMContentLoaded`.",
      nl: "Dit zoekt $1 voor de browser dat deel van de pagina gelezen heeft. Geef het script `defer`, zet het op het einde van de body, of wacht op `DOMContentLoaded`.",
    },
    find: (say, { subject }) => say(quoted(subject)),
  }),
  pageRule({
    code: "selector-sign",
    title: { en: "A selector with the wrong sign", nl: "Een selector met het verkeerde teken" },
    messages: {
      en: "The selector $1 finds nothing, and $2 would. An id takes `#`, and a class takes `.`.",
      nl: "De selector $1 vindt niets, en $2 wel. Voor een id komt `#`, en voor een klasse `.`.",
    },
    find: (say, { subject, instead }) => say(quoted(subject), quoted(instead)),
  }),
  pageRule({
    code: "id-sign",
    title: { en: "An id written as a selector", nl: "Een id geschreven als selector" },
    messages: {
      en: "`getElementById` takes the id without `#`: write $1.",
      nl: "`getElementById` krijgt het id zonder `#`: schrijf $1.",
    },
    find: (say, { instead }) => say(quoted(instead)),
  }),
  pageRule({
    code: "form-reloads",
    title: { en: "A form that reloads the page", nl: "Een formulier dat de pagina herlaadt" },
    messages: {
      en: "After this listener the form is sent, so the page loads anew and all that you changed is gone. Call `event.preventDefault()` in it.",
      nl: "Na deze listener wordt het formulier verstuurd. De pagina laadt dan opnieuw, en al wat je veranderde is weg. Roep er `event.preventDefault()` in op.",
    },
    find: (say) => say(),
  }),
];

function explain(note: Note): Told | undefined {
  if (note.code === handlerCalled.code) return handlerCalled.say.inPage(quoted(note.subject));
  return PAGE_MISTAKES.find(({ code }) => code === note.code)?.find(note);
}

/** The places are those in the code that ran. */
export function pageCauses(notes: Note[]): Finding[] {
  return notes.flatMap((note) => {
    const told = explain(note);
    return told ? { place: note.place, ...told } : [];
  });
}
