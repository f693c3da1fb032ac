// JavaScript's own grammar, not quite remembered.
import type { SyntaxPattern } from "./pattern.ts";

const COMPARISONS: Record<string, string> = {
  "=>": ">=",
  "=<": "<=",
  "≥": ">=",
  "≤": "<=",
  "≠": "!==",
  "=/=": "!==",
  "====": "===",
  "!===": "!==",
  ">==": ">=",
  "<==": "<=",
  "×": "*",
  "÷": "/",
  "−": "-",
  "–": "-",
};
const operatorFor = (sign = ""): string => COMPARISONS[sign] ?? sign.replaceAll(" ", "");
const RESERVED =
  "break|case|catch|class|const|continue|default|delete|do|else|enum|export|extends|false|finally|for|function|if|import|in|interface|let|new|null|package|private|protected|public|return|static|super|switch|this|throw|true|try|typeof|var|void|while|with|yield";

export const GRAMMAR_FAULTS: SyntaxPattern[] = [
  {
    code: "else-with-condition",
    find: /\belse(?<gap> *)\(.*\)/,
    mend: { gap: " if " },
    said: {
      en: "`else` takes no condition: it is for all the cases that are left. To test one more condition, use `else if`.",
      nl: "Na `else` komt geen voorwaarde: het dient voor alle gevallen die overblijven. Wil je nog een voorwaarde testen, gebruik dan `else if`.",
    },
  },
  {
    code: "else-if-without-condition",
    find: /\belse(?<word> +if(?: *\( *\))?) *\{/,
    mend: { word: "" },
    isHidden: true,
    said: {
      en: "`else if` needs a condition between parentheses. For all the cases that are left, write only `else`.",
      nl: "`else if` heeft een voorwaarde tussen haakjes nodig. Voor alle gevallen die overblijven, schrijf je alleen `else`.",
    },
  },
  {
    code: "semicolon-before-else",
    find: /\}(?<sign> *;)(?= *(?:else\b|$))/,
    mend: { sign: "" },
    isHidden: true,
    message: /^Unexpected token/,
    said: {
      en: "The `;` after this `}` ends the statement before it is complete. Remove the `;`.",
      nl: "De `;` na deze `}` beëindigt de opdracht voor ze af is. Haal de `;` weg.",
    },
  },
  {
    code: "misspelt-operator",
    find: /(?<sign>[=!]===|[<>]==|=<|(?<![(,] *\) *|\(\) *)=>(?! *\{)|=\/=|[≥≤≠×÷−–]|[<>!=+*-] ==?|& &|\| \|)/,
    mend: ({ sign }) => ({ sign: operatorFor(sign) }),
    said: ({ sign }) => ({
      en: `JavaScript writes \`${operatorFor(sign)}\` here, not \`${sign}\`.`,
      nl: `JavaScript schrijft hier \`${operatorFor(sign)}\`, niet \`${sign}\`.`,
    }),
  },
  {
    code: "separators-in-for",
    find: /\bfor *\([^;]*?(?<first>[,;:]) *[\w.]+ *[<>!=][^;]*?(?<second>[,;:])[^;,]*\)/,
    mend: { first: ";", second: ";" },
    said: {
      en: "The three parts of a `for` are separated by semicolons.",
      nl: "Tussen de drie delen van een `for` staan puntkomma's.",
    },
  },
  {
    code: "separators-in-for",
    find: /\bfor *\([^;]*;[^;]*;[^;]*(?<sign>; *)\)/,
    mend: { sign: "" },
    said: {
      en: "No semicolon comes after the third part of a `for`.",
      nl: "Na het derde deel van een `for` komt geen puntkomma.",
    },
  },
  {
    code: "separators-in-for",
    find: /\bfor *\((?<all>[^;]*;[^;]*)\)/,
    mend: { all: ";;" },
    isHidden: true,
    said: {
      en: "A `for` has three parts with two semicolons between them: the start, the condition and the step. This one has only one semicolon.",
      nl: "Een `for` heeft drie delen met twee puntkomma's ertussen: het begin, de voorwaarde en de stap. Hier staat maar één puntkomma.",
    },
  },
  {
    code: "keyword-in-class",
    find: /^\s*(?:(?:public|private|static|async) +)*(?<word>(?<bare>function|let|const|var) +)\w/,
    mend: { word: "" },
    message: /^Expected `;`|'const'/,
    said: ({ bare }) =>
      bare === "function"
        ? {
            en: "In a class, a method is written without the word `function`.",
            nl: "In een klasse schrijf je een methode zonder het woord `function`.",
          }
        : {
            en: `In a class, a field is written without \`${bare}\`.`,
            nl: `In een klasse schrijf je een veld zonder \`${bare}\`.`,
          },
  },
  {
    code: "missing-function",
    find: /^(?:export +)?(?:async +)?(?<gap>)(?!(?:if|for|while|switch|catch|function)\b)\w+ *\([^()]*\)(?: *:[^={]+)? *\{$/,
    mend: { gap: "function " },
    said: {
      en: "Outside a class, a function starts with the word `function`.",
      nl: "Buiten een klasse begint een functie met het woord `function`.",
    },
  },
  {
    code: "function-head",
    find: /\bfunction +(?<name>\w+)(?<gap>) *\{/,
    mend: { gap: "()" },
    isHidden: true,
    said: ({ name }) => ({
      en: `After \`function ${name}\` come parentheses with the parameters. Even without parameters you write \`()\`.`,
      nl: `Na \`function ${name}\` komen haakjes met de parameters. Ook zonder parameters schrijf je \`()\`.`,
    }),
  },
  {
    code: "function-head",
    find: /\bfunction\b(?: +\w+(?<sign> *= *))? *\([^()]*\)(?: *:[^={]+?)?(?<arrow> *=>)? *\{/,
    mend: { sign: "", arrow: "" },
    said: {
      en: "A function that starts with the word `function` has no `=` or `=>`.",
      nl: "Een functie die met het woord `function` begint, heeft geen `=` of `=>`.",
    },
  },
  {
    code: "function-head",
    find: /\b(?:const|let) +\w+ *= *(?:async *)?\([^()]*\)(?: *:[^={]+?)?(?<gap>) *\{/,
    mend: { gap: " =>" },
    said: {
      en: "This function needs `=>` between its parameters and its `{`.",
      nl: "Deze functie heeft `=>` nodig tussen haar parameters en haar `{`.",
    },
  },
  {
    code: "function-head",
    find: /\bfunction\b.*\)(?: *:[^={;]+)?(?<sign> *;) *(?:\{|$)/,
    mend: { sign: "" },
    said: {
      en: "No `;` comes between the first line of a function and its `{`.",
      nl: "Tussen de eerste regel van een functie en haar `{` komt geen `;`.",
    },
  },
  {
    code: "reserved-name",
    find: new RegExp(String.raw`(?:\b(?:let|const|var|function) +|[(,] *)(?<name>${RESERVED})(?= *[=:;,()])`),
    mend: { name: "name" },
    isHidden: true,
    message: /reserved|`let`/,
    said: ({ name }) => ({
      en: `\`${name}\` is a word of JavaScript itself, so it cannot be a name. Choose another one.`,
      nl: `\`${name}\` is een woord van JavaScript zelf en kan dus geen naam zijn. Kies een andere.`,
    }),
  },
  {
    code: "declared-property",
    find: /^\s*(?<word>(?<bare>let|const|var) +)(?<name>\w+(?:\.\w+|\[[^\]]+\])+) *=/,
    mend: { word: "" },
    said: ({ bare, name }) => ({
      en: `\`${bare}\` makes a new variable, but \`${name}\` is a part of something that exists already.`,
      nl: `\`${bare}\` maakt een nieuwe variabele, maar \`${name}\` is een deel van iets dat al bestaat.`,
    }),
  },
  {
    code: "declared-update",
    find: /^\s*(?<word>(?<bare>let|const|var) +)(?<name>\w+) *(?:[-+*/]=|\+\+|--)/,
    mend: { word: "" },
    said: ({ bare, name }) => ({
      en: `\`${bare}\` makes a new variable. To change the \`${name}\` that you have, leave \`${bare}\` out.`,
      nl: `\`${bare}\` maakt een nieuwe variabele. Om de bestaande \`${name}\` te veranderen, laat je \`${bare}\` weg.`,
    }),
  },
  {
    code: "invalid-name",
    find: /\b(?:let|const|var|function) +(?<name>[a-zA-Z]\w*(?:[ -](?!(?:of|in|number|string|boolean)\b)[a-zA-Z]\w*)+) *[=:(;]/,
    mend: ({ name = "" }) => ({
      name: name.replace(/[ -](.)/g, (_, letter: string) => letter.toUpperCase()),
    }),
    said: ({ name }) => ({
      en: `A name is one word without spaces or hyphens, so \`${name}\` cannot be one.`,
      nl: `Een naam is één woord zonder spaties of streepjes, dus \`${name}\` kan geen naam zijn.`,
    }),
  },
  {
    code: "invalid-name",
    find: /\b(?:let|const|var|function) +(?<name>\d\w*)/,
    mend: { name: "name" },
    isHidden: true,
    said: ({ name }) => ({
      en: `A name cannot start with a digit, as \`${name}\` does. Start it with a letter.`,
      nl: `Een naam mag niet met een cijfer beginnen, zoals \`${name}\`. Begin met een letter.`,
    }),
  },
  {
    code: "missing-colon",
    find: /(?:[(,] *|\b(?:let|const|var) +)\w+(?<gap>) +(?:number|string|boolean)\b|\)(?<after>) *(?:number|string|boolean|void)\b/,
    mend: { gap: ":", after: ":" },
    said: { en: "A colon comes before a type.", nl: "Voor een type komt een dubbelpunt." },
  },
  {
    code: "missing-colon",
    find: /^\s*(?:case +(?:"_*"|'_*'|[\w.]+)|default)(?<gap>;?)(?= +[\w{]|$)/,
    mend: { gap: ":" },
    said: {
      en: "In a `switch`, each `case` and the `default` end with a colon.",
      nl: "In een `switch` eindigen elke `case` en de `default` op een dubbelpunt.",
    },
  },
  {
    code: "assignment-in-condition",
    find: /(?:\b(?:if|while) *\(|\breturn\b|=>|&&|\|\|)[^=]*?[\w)\]"'] *(?<sign>=)(?![=>])/,
    mend: { sign: "===" },
    message: /^Cannot assign/,
    said: {
      en: "One `=` stores a value. To compare two values, use `===`.",
      nl: "Eén `=` slaat een waarde op. Twee waarden vergelijk je met `===`.",
    },
  },
  {
    code: "assignment-target",
    find: /^\s*(?<left>(?!return\b|if\b|while\b)[^=\s][^=]*?) *[-+*/]?=(?![=>])/,
    mend: { left: "name" },
    isHidden: true,
    message: /^Cannot assign/,
    said: ({ left }) => ({
      en: `\`=\` stores the value on its right in the variable on its left, and \`${left}\` is not a variable.`,
      nl: `\`=\` slaat de waarde rechts op in de variabele links, en \`${left}\` is geen variabele.`,
    }),
  },
  {
    code: "comparison-in-declaration",
    find: /\b(?:let|const|var) +\w+(?: *: *[\w[\]]+)? *(?<sign>===?|:=)/,
    mend: { sign: "=" },
    said: ({ sign }) => ({
      en: `A variable gets its value with one \`=\`, not with \`${sign}\`.`,
      nl: `Een variabele krijgt haar waarde met één \`=\`, niet met \`${sign}\`.`,
    }),
  },
  {
    code: "return-assignment",
    find: /\breturn(?<sign> *[=:])(?![=>])/,
    mend: { sign: " " },
    isHidden: true,
    said: ({ sign = "" }) => ({
      en: `The value comes straight after \`return\`, without \`${sign.trim()}\`.`,
      nl: `De waarde komt meteen na \`return\`, zonder \`${sign.trim()}\`.`,
    }),
  },
  {
    code: "half-comparison",
    find: /(?<join>&&|\|\|) *(?<gap>)(?<sign>[<>]=?|[=!]==?)/,
    mend: { gap: "name " },
    isHidden: true,
    said: ({ join, sign }) => ({
      en: `Each side of \`${join}\` must be a whole comparison. Write again before \`${sign}\` what you are comparing.`,
      nl: `Aan elke kant van \`${join}\` moet een volledige vergelijking staan. Herhaal voor \`${sign}\` wat je vergelijkt.`,
    }),
  },
  {
    code: "equals-in-object",
    find: /(?:^|[{,]) *\w+(?<sign> *=)(?![=>])/,
    mend: { sign: ":" },
    message: /^Invalid assignment in object/,
    said: {
      en: "In an object, a colon stands between a name and its value, not `=`.",
      nl: "In een object staat er een dubbelpunt tussen een naam en zijn waarde, geen `=`.",
    },
  },
  {
    code: "semicolon-in-list",
    find: /(?<sign>;)/,
    mend: { sign: "," },
    message: /^Expected `,` or `.` but found `;`/,
    said: {
      en: "The items between these brackets are separated by commas, not by semicolons.",
      nl: "Tussen deze haakjes scheid je de onderdelen met komma's, niet met puntkomma's.",
    },
  },
  {
    code: "missing-times",
    find: /(?<![\w.])(?<digits>\d+(?:\.\d+)?)(?<gap>)(?<name>[a-zA-Z]\w*)/,
    mend: { gap: " * " },
    isHidden: true,
    message: /after number/,
    said: ({ digits, name }) => ({
      en: `\`${digits}${name}\` is neither a number nor a name. To multiply, write \`${digits} * ${name}\`.`,
      nl: `\`${digits}${name}\` is geen getal en ook geen naam. Om te vermenigvuldigen schrijf je \`${digits} * ${name}\`.`,
    }),
  },
  {
    code: "dot-before-index",
    find: /(?<!\?)(?<dot>\.)[[(]/,
    mend: { dot: "" },
    said: { en: "No dot comes before `[` or `(`.", nl: "Voor `[` of `(` komt geen punt." },
  },
  {
    code: "half-ternary",
    find: / \? [^:;]+(?<gap>);/,
    mend: { gap: " : 0" },
    isHidden: true,
    said: {
      en: "A choice with `?` needs a second value after `:`, for when the condition is false.",
      nl: "Een keuze met `?` heeft een tweede waarde na `:` nodig, voor als de voorwaarde niet klopt.",
    },
  },
  {
    code: "missing-value",
    find: /(?<sign>&&|\|\||[-+*/%<>=]=*|\.)(?<gap>) *(?:[;)\],]|$)/,
    mend: { gap: " name" },
    isHidden: true,
    message: /^Unexpected token/,
    said: ({ sign }) => ({
      en: `Something must still come after \`${sign}\`. Finish it, or remove the \`${sign}\`.`,
      nl: `Na \`${sign}\` moet nog iets komen. Vul het aan, of haal de \`${sign}\` weg.`,
    }),
  },
];
