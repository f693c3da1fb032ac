// The classic mistakes with a page, from what it noted while a case failed.
import type { WebFacts } from "../../sandbox/protocol.ts";
import type { Finding, Said } from "../finding.ts";

type Note = NonNullable<WebFacts["notes"]>[number];

const quoted = (text = ""): string => `\`${JSON.stringify(text)}\``;

function explain({ code, subject, instead }: Note): Said | undefined {
  const [sought, right] = [quoted(subject), quoted(instead)];
  switch (code) {
    case "script-too-early":
      return {
        en: `This looks for ${sought} before the browser has read that part of the page. Give the script \`defer\`, put it at the end of the body, or wait for \`DOMContentLoaded\`.`,
        nl: `Dit zoekt ${sought} voor de browser dat deel van de pagina gelezen heeft. Geef het script \`defer\`, zet het op het einde van de body, of wacht op \`DOMContentLoaded\`.`,
      };
    case "selector-sign":
      return {
        en: `The selector ${sought} finds nothing, and ${right} would. An id takes \`#\`, and a class takes \`.\`.`,
        nl: `De selector ${sought} vindt niets, en ${right} wel. Voor een id komt \`#\`, en voor een klasse \`.\`.`,
      };
    case "id-sign":
      return {
        en: `\`getElementById\` takes the id without \`#\`: write ${right}.`,
        nl: `\`getElementById\` krijgt het id zonder \`#\`: schrijf ${right}.`,
      };
    case "form-reloads":
      return {
        en: "After this listener the form is sent, so the page loads anew and all that you changed is gone. Call `event.preventDefault()` in it.",
        nl: "Na deze listener wordt het formulier verstuurd. De pagina laadt dan opnieuw, en al wat je veranderde is weg. Roep er `event.preventDefault()` in op.",
      };
    case "handler-called":
      return {
        en: `The handler for ${sought} is \`undefined\` here. If you call a function on this line, it runs at once and not at the event. Pass it without \`()\`, or wrap the call in \`() => …\`.`,
        nl: `De handler voor ${sought} is hier \`undefined\`. Roep je op deze regel een functie op, dan loopt ze meteen en niet bij het event. Geef ze door zonder \`()\`, of zet de oproep in \`() => …\`.`,
      };
    case "no-element":
      return undefined;
  }
}

/** The places are those in the code that ran. */
export function pageCauses(notes: Note[]): Finding[] {
  return notes.flatMap((note) => {
    const said = explain(note);
    return said ? { place: note.place, code: note.code, said } : [];
  });
}
