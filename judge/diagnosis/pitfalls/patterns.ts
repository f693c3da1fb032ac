// Regular expressions.
import { type Splice, replace } from "../../analysis/splice.ts";
import type { Node } from "../../analysis/syntax.ts";
import { COST } from "../suspect.ts";
import { pitfall, pitfallRule } from "./pitfall.ts";

type Pattern = { pattern: string; flags: string };

/** The edits for a regular expression. `change` gives what else it could be. */
function rewritten(node: Node, change: (own: Pattern) => Partial<Pattern>[]): Splice[] {
  if (node.type !== "Literal" || !("regex" in node)) return [];
  const textOf = ({ pattern, flags }: Pattern): string => `/${pattern}/${flags}`;
  return change(node.regex)
    .map((other) => textOf({ ...node.regex, ...other }))
    .filter((text) => text !== textOf(node.regex))
    .map((text) => replace(node, text));
}

const withFlag =
  (flag: string) =>
  ({ flags }: Pattern): Partial<Pattern>[] => [{ flags: flags.includes(flag) ? flags : flags + flag }];

export const PATTERN_PITFALLS = [
  pitfallRule({
    code: "pattern-remembers",
    title: {
      en: "A global pattern where one match is meant",
      nl: "Een globaal patroon waar één overeenkomst bedoeld is",
    },
    messages: {
      en: "With the flag `g`, $1 remembers where it stopped, and `match` gives no groups. Leave the `g` out here.",
      nl: "Met de vlag `g` onthoudt $1 waar het gebleven was, en geeft `match` geen groepen. Laat de `g` hier weg.",
    },
    find(say, node, { code }) {
      const edits = rewritten(node, ({ flags }) => [{ flags: flags.replace("g", "") }]);
      return edits.length > 0 ? pitfall(node, edits, say(code.quote(node))) : [];
    },
  }),
  pitfallRule({
    code: "pattern-once",
    title: {
      en: "A pattern that finds only the first match",
      nl: "Een patroon dat alleen de eerste overeenkomst vindt",
    },
    messages: {
      en: "Without the flag `g`, $1 finds only the first match.",
      nl: "Zonder de vlag `g` vindt $1 alleen de eerste overeenkomst.",
    },
    find(say, node, { code }) {
      const edits = rewritten(node, withFlag("g"));
      return edits.length > 0 ? pitfall(node, edits, say(code.quote(node))) : [];
    },
  }),
  pitfallRule({
    code: "pattern-case",
    title: { en: "A pattern that minds capitals", nl: "Een patroon dat op hoofdletters let" },
    messages: {
      en: "$1 tells capitals from small letters, unless you add the flag `i`.",
      nl: "$1 maakt onderscheid tussen hoofdletters en kleine letters, tenzij je de vlag `i` toevoegt.",
    },
    find(say, node, { code }) {
      const edits = rewritten(node, withFlag("i"));
      return edits.length > 0 ? pitfall(node, edits, say(code.quote(node)), COST.likely) : [];
    },
  }),
  pitfallRule({
    code: "pattern-anchors",
    title: {
      en: "A pattern that matches part of the text",
      nl: "Een patroon dat op een deel van de tekst past",
    },
    messages: {
      en: "$1 is satisfied by a match anywhere in the text. `^` at its start and `$` at its end make it cover the whole text.",
      nl: "$1 is al tevreden met een stuk van de tekst. Met `^` vooraan en `$` achteraan moet de hele tekst passen.",
    },
    find(say, node, { code }) {
      const edits = rewritten(node, ({ pattern }) => [{ pattern: `^${pattern.replace(/^\^|\$$/g, "")}$` }]);
      return edits.length > 0 ? pitfall(node, edits, say(code.quote(node))) : [];
    },
  }),
  pitfallRule({
    code: "pattern-special",
    title: { en: "A special character in a pattern", nl: "Een speciaal teken in een patroon" },
    messages: {
      en: "In $1, characters such as `.` and `+` have a special meaning: a dot stands for any character. Put a backslash before one that you mean literally.",
      nl: "In $1 hebben tekens zoals `.` en `+` een speciale betekenis: een punt staat voor elk teken. Zet een backslash voor een teken dat je letterlijk bedoelt.",
    },
    find(say, node, { code }) {
      const edits = rewritten(node, ({ pattern }) =>
        [/(?<!\\)\./g, /(?<!\\)[$+*?|]/g].map((signs) => ({ pattern: pattern.replace(signs, "\\$&") })),
      );
      return edits.length > 0 ? pitfall(node, edits, say(code.quote(node))) : [];
    },
  }),
  pitfallRule({
    code: "pattern-repeat",
    title: {
      en: "A pattern that takes one character at a time",
      nl: "Een patroon dat één teken per keer neemt",
    },
    messages: {
      en: "$1 takes one character at a time. A `+` after it takes a whole run of them.",
      nl: "$1 neemt één teken per keer. Met een `+` erachter neemt het een hele reeks.",
    },
    find(say, node, { code }) {
      const edits = rewritten(node, ({ pattern }) => [{ pattern: `${pattern}+` }]);
      return edits.length > 0 ? pitfall(node, edits, say(code.quote(node)), COST.likely) : [];
    },
  }),
];
