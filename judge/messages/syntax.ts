// The parser's messages in plain words. It knows where it got stuck, and seldom why, so they claim no more.
import type { Language } from "./language.ts";
import { wordingIn } from "./wording.ts";

/** `$1` stands for the pattern's group. */
export type ParserWording = [pattern: RegExp, en: string, nl: string];

/** For these the parser does know why, so they serve as causes too. */
export const OUT_OF_PLACE = {
  awaitOutsideAsync: [
    /^`await` is only allowed/,
    "`await` only works in an `async` function. Write `async` before the function that directly holds this line.",
    "`await` werkt alleen in een `async` functie. Schrijf `async` voor de functie waar deze regel rechtstreeks in staat.",
  ],
  returnOutsideFunction: [
    /^A 'return' statement|^Illegal return/,
    "this `return` is not inside a function. Does a `}` above it close the function too early?",
    "deze `return` staat niet in een functie. Sluit een `}` erboven de functie te vroeg af?",
  ],
  jumpOutsideLoop: [
    /^Illegal (break|continue)/,
    "this `$1` is not inside a `for` or `while` loop. An `if` or a `forEach` does not count as one.",
    "deze `$1` staat niet in een lus met `for` of `while`. Een `if` of een `forEach` telt niet als lus.",
  ],
  tryWithoutCatch: [
    /^Missing catch/,
    "a `try` block must be followed by `catch` or `finally`.",
    "na een `try`-blok moet `catch` of `finally` komen.",
  ],
  secondConstructor: [
    /^Multiple constructor/,
    "a class can have only one `constructor`.",
    "een klasse kan maar één `constructor` hebben.",
  ],
  notAtTopLevel: [
    /^'(import|export).* at the top level/,
    "`$1` cannot stand inside a function or a block.",
    "`$1` kan niet in een functie of een blok staan.",
  ],
  declarationWithoutBlock: [
    /^Lexical declaration cannot/,
    "a declaration under an `if` or a loop must stand between `{` and `}`.",
    "een declaratie onder een `if` of een lus moet tussen `{` en `}` staan.",
  ],
} satisfies Record<string, ParserWording>;

/** The first row that matches counts. */
const PLAIN: ParserWording[] = [
  [
    /^Expected a semicolon/,
    "the code cannot be read from here on. Look for a mistyped word, or a missing sign, at or just before this place.",
    "vanaf hier is de code niet te lezen. Zoek op of net voor deze plaats naar een verkeerd getypt woord of een ontbrekend teken.",
  ],
  [
    /but found `EOF`|^Unexpected end of/,
    "the file ends while something is still unfinished.",
    "het bestand eindigt terwijl er nog iets onafgewerkt is.",
  ],
  [
    /^Expected .* but found `([^\w`]+|[a-z]+(?<!decimal|string|float))`/,
    "`$1` cannot stand here. Something is missing or wrong at or just before this place.",
    "`$1` kan hier niet staan. Op of net voor deze plaats ontbreekt iets of klopt iets niet.",
  ],
  [
    /^Expected .* but found|^Unexpected token$/,
    "what stands here does not fit the code before it. Something is missing, or there is something too many.",
    "wat hier staat, past niet bij de code ervoor. Er ontbreekt iets, of er staat iets te veel.",
  ],
  [
    /^Unterminated string/,
    "a text starts here and never ends. Check the quotes.",
    "hier begint een tekst die nooit eindigt. Kijk de aanhalingstekens na.",
  ],
  [
    /^Unterminated multi-?line comment/,
    "this comment is never closed with `*/`.",
    "dit commentaar wordt nooit gesloten met `*/`.",
  ],
  [
    /^Unterminated regular expression/,
    "this `/` has no value before it, so it starts a regular expression, and that never ends.",
    "voor deze `/` staat geen waarde, dus begint er een reguliere expressie, en die eindigt nooit.",
  ],
  [
    /^Invalid regular expression/,
    "this regular expression is not valid. Put a backslash before a sign such as `(`, `[` or `+` that stands for itself.",
    "deze reguliere expressie is niet geldig. Zet een backslash voor een teken zoals `(`, `[` of `+` dat voor zichzelf staat.",
  ],
  [
    /^Invalid Character `([^\s\p{C}])`/u,
    "the character `$1` cannot be used here.",
    "het teken `$1` kan je hier niet gebruiken.",
  ],
  [
    /^Invalid Character/,
    "a character at or just before this place cannot be used here. It may be an invisible one.",
    "een teken op of net voor deze plaats kan je hier niet gebruiken. Misschien is het onzichtbaar.",
  ],
  [
    /^Invalid characters after number/,
    "a letter cannot come straight after a number, and a name cannot start with a digit.",
    "een letter kan niet meteen na een getal komen, en een naam kan niet met een cijfer beginnen.",
  ],
  [
    /^Identifier [`'](.+)[`'] has already been declared/,
    "`$1` has already been declared.",
    "`$1` is al gedeclareerd.",
  ],
  [
    /^Missing initializer in/,
    "this declaration needs a value, after `=`.",
    "deze declaratie heeft een waarde nodig, na `=`.",
  ],
  [
    /'(\w+)' is (?:a )?reserved/,
    "`$1` is a word of JavaScript itself, and cannot be used here.",
    "`$1` is een woord van JavaScript zelf en kan je hier niet gebruiken.",
  ],
  [
    /^Cannot assign to this|^Invalid left-hand side/,
    "only a variable or a property can be given a value. To compare, use `===`.",
    "alleen een variabele of een eigenschap kan een waarde krijgen. Vergelijken doe je met `===`.",
  ],
  [
    /^Invalid assignment in object/,
    "in an object, a colon stands between a name and its value, not `=`.",
    "in een object staat er een dubbelpunt tussen een naam en zijn waarde, geen `=`.",
  ],
  ...Object.values(OUT_OF_PLACE),
  [/^Expected function name/, "this function needs a name.", "deze functie heeft een naam nodig."],
  [
    /^Expected function body/,
    "this function needs a body between `{` and `}`.",
    "deze functie heeft code tussen `{` en `}` nodig.",
  ],
  [
    /^Empty parenthesized/,
    "something must stand between these parentheses.",
    "tussen deze haakjes moet iets staan.",
  ],
  [
    /^Logical expressions and coalesce/,
    "`??` needs parentheses when it stands beside `&&` or `||`.",
    "`??` heeft haakjes nodig als het naast `&&` of `||` staat.",
  ],
  [
    /^A unary expression with the '(.+?)'/,
    "`$1` before `**` needs parentheses, to show which comes first.",
    "`$1` voor `**` heeft haakjes nodig, om te tonen wat eerst komt.",
  ],
  [
    /^'0'-prefixed octal/,
    "a number cannot start with an extra 0.",
    "een getal mag niet met een extra 0 beginnen.",
  ],
  [
    /^Private field '(.+?)' must be declared/,
    "`$1` must be declared in the class, and can only be used inside it.",
    "`$1` moet in de klasse gedeclareerd zijn, en kan je alleen daarbinnen gebruiken.",
  ],
  [
    /^Export '(.+?)' is not defined/,
    "you export `$1`, but nothing has that name.",
    "je exporteert `$1`, maar niets heeft die naam.",
  ],
];

function plainly(message: string, language: Language): string | undefined {
  for (const [pattern, en, nl] of PLAIN) {
    const groups = pattern.exec(message);
    if (groups) return wordingIn(language, { en, nl }, groups);
  }
  return undefined;
}

/** Each continues a sentence that starts with "Syntax error:". */
export const SYNTAX_MESSAGES: Record<Language, (message: string) => string> = {
  en: (message) => plainly(message, "en") ?? message,
  nl: (message) =>
    plainly(message, "nl") ?? `dit is hier niet toegelaten. De melding in het Engels: ${message}`,
};
