// JavaScript's own grammar, not quite remembered.
import { filling, gapIn } from "./gaps.ts";
import { onLine } from "./pattern.ts";
import { syntaxRule } from "./source.ts";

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

export const GRAMMAR_FAULTS = [
  syntaxRule({
    code: "else-with-condition",
    title: { en: "An else with a condition", nl: "Een else met een voorwaarde" },
    messages: {
      en: "`else` takes no condition: it is for all the cases that are left. To test one more condition, use `else if`.",
      nl: "Na `else` komt geen voorwaarde: het dient voor alle gevallen die overblijven. Wil je nog een voorwaarde testen, gebruik dan `else if`.",
    },
    find: (say, broken) =>
      onLine(broken, {
        find: /\belse(?<gap> *)\(.*\)/,
        mend: { gap: " if " },
        tell: () => say(),
      }),
  }),
  syntaxRule({
    code: "else-if-without-condition",
    title: { en: "An else if without a condition", nl: "Een else if zonder voorwaarde" },
    messages: {
      en: "`else if` needs a condition between parentheses. For all the cases that are left, write only `else`.",
      nl: "`else if` heeft een voorwaarde tussen haakjes nodig. Voor alle gevallen die overblijven, schrijf je alleen `else`.",
    },
    find: (say, broken) =>
      onLine(broken, {
        find: /\belse(?<word> +if(?: *\( *\))?) *\{/,
        mend: { word: "" },
        isHidden: true,
        tell: () => say(),
      }),
  }),
  syntaxRule({
    code: "misspelt-operator",
    title: { en: "A wrongly written operator", nl: "Een verkeerd geschreven operator" },
    messages: {
      en: "JavaScript writes `$1` here, not `$2`.",
      nl: "JavaScript schrijft hier `$1`, niet `$2`.",
    },
    find: (say, broken) =>
      onLine(broken, {
        find: /(?<sign>[=!]===|[<>]==|=<|(?<![(,] *\) *|\(\) *)=>(?! *\{)|=\/=|[≥≤≠×÷−–]|[<>!=+*-] ==?|& &|\| \|)/,
        mend: ({ sign }) => ({ sign: operatorFor(sign) }),
        tell: ({ sign = "" }) => say(operatorFor(sign), sign),
      }),
  }),
  syntaxRule({
    code: "separators-in-for",
    title: { en: "Wrong separators in a for loop", nl: "Verkeerde scheidingstekens in een for-lus" },
    messages: {
      commas: {
        en: "The three parts of a `for` are separated by semicolons.",
        nl: "Tussen de drie delen van een `for` staan puntkomma's.",
      },
      trailing: {
        en: "No semicolon comes after the third part of a `for`.",
        nl: "Na het derde deel van een `for` komt geen puntkomma.",
      },
      tooFew: {
        en: "A `for` has three parts with two semicolons between them: the start, the condition and the step. This one has only one semicolon.",
        nl: "Een `for` heeft drie delen met twee puntkomma's ertussen: het begin, de voorwaarde en de stap. Hier staat maar één puntkomma.",
      },
    },
    find: (say, broken) =>
      onLine(
        broken,
        {
          find: /\bfor *\([^;]*?(?<first>[,;:]) *[\w.]+ *[<>!=][^;]*?(?<second>[,;:])[^;,]*\)/,
          mend: { first: ";", second: ";" },
          tell: () => say.commas(),
        },
        {
          find: /\bfor *\([^;]*;[^;]*;[^;]*(?<sign>; *)\)/,
          mend: { sign: "" },
          tell: () => say.trailing(),
        },
        {
          find: /\bfor *\((?<all>[^;]*;[^;]*)\)/,
          mend: { all: ";;" },
          isHidden: true,
          tell: () => say.tooFew(),
        },
      ),
  }),
  syntaxRule({
    code: "keyword-in-class",
    title: { en: "A keyword before a member of a class", nl: "Een sleutelwoord voor een lid van een klasse" },
    messages: {
      method: {
        en: "In a class, a method is written without the word `function`.",
        nl: "In een klasse schrijf je een methode zonder het woord `function`.",
      },
      field: {
        en: "In a class, a field is written without `$1`.",
        nl: "In een klasse schrijf je een veld zonder `$1`.",
      },
    },
    find: (say, broken) =>
      onLine(broken, {
        find: /^\s*(?:(?:public|private|static|async) +)*(?<word>(?<bare>function|let|const|var) +)\w/,
        mend: { word: "" },
        message: /^Expected `;`|'const'/,
        tell: ({ bare = "" }) => (bare === "function" ? say.method() : say.field(bare)),
      }),
  }),
  syntaxRule({
    code: "missing-function",
    title: { en: "A function without its keyword", nl: "Een functie zonder haar sleutelwoord" },
    messages: {
      en: "Outside a class, a function starts with the word `function`.",
      nl: "Buiten een klasse begint een functie met het woord `function`.",
    },
    find: (say, broken) =>
      onLine(broken, {
        find: /^(?:export +)?(?:async +)?(?<gap>)(?!(?:if|for|while|switch|catch|function)\b)\w+ *\([^()]*\)(?: *:[^={]+)? *\{$/,
        mend: { gap: "function " },
        tell: () => say(),
      }),
  }),
  syntaxRule({
    code: "function-head",
    title: {
      en: "A fault in the first line of a function",
      nl: "Een fout in de eerste regel van een functie",
    },
    messages: {
      parentheses: {
        en: "After `function $1` come parentheses with the parameters. Even without parameters you write `()`.",
        nl: "Na `function $1` komen haakjes met de parameters. Ook zonder parameters schrijf je `()`.",
      },
      signs: {
        en: "A function that starts with the word `function` has no `=` or `=>`.",
        nl: "Een functie die met het woord `function` begint, heeft geen `=` of `=>`.",
      },
      arrow: {
        en: "This function needs `=>` between its parameters and its `{`.",
        nl: "Deze functie heeft `=>` nodig tussen haar parameters en haar `{`.",
      },
      semicolon: {
        en: "No `;` comes between the first line of a function and its `{`.",
        nl: "Tussen de eerste regel van een functie en haar `{` komt geen `;`.",
      },
    },
    find: (say, broken) =>
      onLine(
        broken,
        {
          find: /\bfunction +(?<name>\w+)(?<gap>) *\{/,
          mend: { gap: "()" },
          isHidden: true,
          tell: ({ name = "" }) => say.parentheses(name),
        },
        {
          find: /\bfunction\b(?: +\w+(?<sign> *= *)?)? *\([^()]*\)(?: *:[^={]+?)?(?<arrow> *=>)? *\{/,
          mend: { sign: "", arrow: "" },
          tell: () => say.signs(),
        },
        {
          find: /\b(?:const|let) +\w+ *= *(?:async *)?\([^()]*\)(?: *:[^={]+?)?(?<gap>) *\{/,
          mend: { gap: " =>" },
          tell: () => say.arrow(),
        },
        {
          find: /\bfunction\b.*\)(?: *:[^={;]+)?(?<sign> *;) *(?:\{|$)/,
          mend: { sign: "" },
          tell: () => say.semicolon(),
        },
      ),
  }),
  syntaxRule({
    code: "reserved-name",
    title: { en: "A keyword used as a name", nl: "Een sleutelwoord gebruikt als naam" },
    messages: {
      en: "`$1` is a word of JavaScript itself, so it cannot be a name. Choose another one.",
      nl: "`$1` is een woord van JavaScript zelf en kan dus geen naam zijn. Kies een andere.",
    },
    find: (say, broken) =>
      onLine(broken, {
        find: new RegExp(
          String.raw`(?:\b(?:let|const|var|function) +|[(,] *)(?<name>${RESERVED})(?= *[=:;,()])`,
        ),
        mend: { name: "name" },
        isHidden: true,
        message: /reserved|`let`/,
        tell: ({ name = "" }) => say(name),
      }),
  }),
  syntaxRule({
    code: "declared-property",
    title: { en: "A property declared as a variable", nl: "Een eigenschap gedeclareerd als variabele" },
    messages: {
      en: "`$1` makes a new variable, but `$2` is a part of something that exists already.",
      nl: "`$1` maakt een nieuwe variabele, maar `$2` is een deel van iets dat al bestaat.",
    },
    find: (say, broken) =>
      onLine(broken, {
        find: /^\s*(?<word>(?<bare>let|const|var) +)(?<name>\w+(?:\.\w+|\[[^\]]+\])+) *=/,
        mend: { word: "" },
        tell: ({ bare = "", name = "" }) => say(bare, name),
      }),
  }),
  syntaxRule({
    code: "declared-update",
    title: { en: "An update written as a declaration", nl: "Een wijziging geschreven als declaratie" },
    messages: {
      en: "`$1` makes a new variable. To change the `$2` that you have, leave `$1` out.",
      nl: "`$1` maakt een nieuwe variabele. Om de bestaande `$2` te veranderen, laat je `$1` weg.",
    },
    find: (say, broken) =>
      onLine(broken, {
        find: /^\s*(?<word>(?<bare>let|const|var) +)(?<name>\w+) *(?:[-+*/]=|\+\+|--)/,
        mend: { word: "" },
        tell: ({ bare = "", name = "" }) => say(bare, name),
      }),
  }),
  syntaxRule({
    code: "invalid-name",
    title: { en: "A name that is not allowed", nl: "Een naam die niet toegelaten is" },
    messages: {
      words: {
        en: "A name is one word without spaces or hyphens, so `$1` cannot be one.",
        nl: "Een naam is één woord zonder spaties of streepjes, dus `$1` kan geen naam zijn.",
      },
      digit: {
        en: "A name cannot start with a digit, as `$1` does. Start it with a letter.",
        nl: "Een naam mag niet met een cijfer beginnen, zoals `$1`. Begin met een letter.",
      },
    },
    find: (say, broken) =>
      onLine(
        broken,
        {
          find: /\b(?:let|const|var|function) +(?<name>[a-zA-Z]\w*(?:[ -](?!(?:of|in|number|string|boolean)\b)[a-zA-Z]\w*)+) *[=:(;]/,
          mend: ({ name = "" }) => ({
            name: name.replace(/[ -](.)/g, (_, letter: string) => letter.toUpperCase()),
          }),
          tell: ({ name = "" }) => say.words(name),
        },
        {
          find: /\b(?:let|const|var|function) +(?<name>\d\w*)/,
          mend: { name: "name" },
          isHidden: true,
          tell: ({ name = "" }) => say.digit(name),
        },
      ),
  }),
  syntaxRule({
    code: "missing-colon",
    title: { en: "A missing colon", nl: "Een ontbrekend dubbelpunt" },
    messages: {
      type: { en: "A colon comes before a type.", nl: "Voor een type komt een dubbelpunt." },
      switchCase: {
        en: "In a `switch`, each `case` and the `default` end with a colon.",
        nl: "In een `switch` eindigen elke `case` en de `default` op een dubbelpunt.",
      },
      between: {
        en: "A colon is missing between $1 and $2.",
        nl: "Er ontbreekt een dubbelpunt tussen $1 en $2.",
      },
    },
    *find(say, broken) {
      yield* onLine(
        broken,
        {
          find: /(?:[(,] *|\b(?:let|const|var) +)\w+(?<gap>) +(?:number|string|boolean)\b|\)(?<after>) *(?:number|string|boolean|void)\b/,
          mend: { gap: ":", after: ":" },
          tell: () => say.type(),
        },
        {
          find: /^\s*(?:case +(?:"_*"|'_*'|[\w.]+)|default)(?<gap>;?)(?= +[\w{]|$)/,
          mend: { gap: ":" },
          tell: () => say.switchCase(),
        },
      );
      const gap = gapIn(broken);
      if (gap?.isInLine && broken.message.startsWith("Expected `:`"))
        yield filling(gap, ":", say.between(gap.left, gap.right));
    },
  }),
  syntaxRule({
    code: "assignment-in-condition",
    title: { en: "An assignment in a condition", nl: "Een toekenning in een voorwaarde" },
    messages: {
      en: "One `=` stores a value. To compare two values, use `===`.",
      nl: "Eén `=` slaat een waarde op. Twee waarden vergelijk je met `===`.",
    },
    find: (say, broken) =>
      onLine(broken, {
        find: /(?:\b(?:if|while) *\(|\breturn\b|=>|&&|\|\|)[^=]*?[\w)\]"'] *(?<sign>=)(?![=>])/,
        mend: { sign: "===" },
        message: /^Cannot assign/,
        tell: () => say(),
      }),
  }),
  syntaxRule({
    code: "assignment-target",
    title: {
      en: "Assigning to something that is no variable",
      nl: "Toekennen aan iets dat geen variabele is",
    },
    messages: {
      en: "`=` stores the value on its right in the variable on its left, and `$1` is not a variable.",
      nl: "`=` slaat de waarde rechts op in de variabele links, en `$1` is geen variabele.",
    },
    find: (say, broken) =>
      onLine(broken, {
        find: /^\s*(?<left>(?!return\b|if\b|while\b)[^=\s][^=]*?) *[-+*/]?=(?![=>])/,
        mend: { left: "name" },
        isHidden: true,
        message: /^Cannot assign/,
        tell: ({ left = "" }) => say(left),
      }),
  }),
  syntaxRule({
    code: "comparison-in-declaration",
    title: { en: "The wrong sign in a declaration", nl: "Het verkeerde teken in een declaratie" },
    messages: {
      en: "A variable gets its value with one `=`, not with `$1`.",
      nl: "Een variabele krijgt haar waarde met één `=`, niet met `$1`.",
    },
    find: (say, broken) =>
      onLine(broken, {
        find: /\b(?:let|const|var) +\w+(?: *: *[\w[\]]+)? *(?<sign>===?|:=)/,
        mend: { sign: "=" },
        tell: ({ sign = "" }) => say(sign),
      }),
  }),
  syntaxRule({
    code: "return-assignment",
    title: { en: "A sign after return", nl: "Een teken na return" },
    messages: {
      en: "The value comes straight after `return`, without `$1`.",
      nl: "De waarde komt meteen na `return`, zonder `$1`.",
    },
    find: (say, broken) =>
      onLine(broken, {
        find: /\breturn(?<sign> *[=:])(?![=>])/,
        mend: { sign: " " },
        isHidden: true,
        tell: ({ sign = "" }) => say(sign.trim()),
      }),
  }),
  syntaxRule({
    code: "half-comparison",
    title: { en: "A comparison without a left side", nl: "Een vergelijking zonder linkerkant" },
    messages: {
      en: "Each side of `$1` must be a whole comparison. Write again before `$2` what you are comparing.",
      nl: "Aan elke kant van `$1` moet een volledige vergelijking staan. Herhaal voor `$2` wat je vergelijkt.",
    },
    find: (say, broken) =>
      onLine(broken, {
        find: /(?<join>&&|\|\|) *(?<gap>)(?<sign>[<>]=?|[=!]==?)/,
        mend: { gap: "name " },
        isHidden: true,
        tell: ({ join = "", sign = "" }) => say(join, sign),
      }),
  }),
  syntaxRule({
    code: "equals-in-object",
    title: { en: "An equals sign in an object", nl: "Een gelijkteken in een object" },
    messages: {
      en: "In an object, a colon stands between a name and its value, not `=`.",
      nl: "In een object staat er een dubbelpunt tussen een naam en zijn waarde, geen `=`.",
    },
    find: (say, broken) =>
      onLine(broken, {
        // Where the line opens the object itself, its first `=` is an ordinary one.
        find: /(?:^(?!.*\{.*=)|[{,]) *\w+(?<sign> *=)(?![=>])/,
        mend: { sign: ":" },
        message: /^Invalid assignment in object/,
        tell: () => say(),
      }),
  }),
  syntaxRule({
    code: "semicolon-in-list",
    title: { en: "Semicolons between items", nl: "Puntkomma's tussen onderdelen" },
    messages: {
      en: "The items between these brackets are separated by commas, not by semicolons.",
      nl: "Tussen deze haakjes scheid je de onderdelen met komma's, niet met puntkomma's.",
    },
    find: (say, broken) =>
      onLine(broken, {
        find: /(?<sign>;)/,
        mend: { sign: "," },
        message: /^Expected `,` or `.` but found `;`/,
        tell: () => say(),
      }),
  }),
  syntaxRule({
    code: "missing-times",
    title: { en: "A multiplication without its sign", nl: "Een vermenigvuldiging zonder teken" },
    messages: {
      en: "`$1$2` is neither a number nor a name. To multiply, write `$1 * $2`.",
      nl: "`$1$2` is geen getal en ook geen naam. Om te vermenigvuldigen schrijf je `$1 * $2`.",
    },
    find: (say, broken) =>
      onLine(broken, {
        find: /(?<![\w.])(?<digits>\d+(?:\.\d+)?)(?<gap>)(?<name>[a-zA-Z]\w*)/,
        mend: { gap: " * " },
        isHidden: true,
        message: /after number/,
        tell: ({ digits = "", name = "" }) => say(digits, name),
      }),
  }),
  syntaxRule({
    code: "dot-before-index",
    title: { en: "A dot before a bracket", nl: "Een punt voor een haakje" },
    messages: { en: "No dot comes before `[` or `(`.", nl: "Voor `[` of `(` komt geen punt." },
    find: (say, broken) =>
      onLine(broken, {
        find: /(?<!\?)(?<dot>\.)[[(]/,
        mend: { dot: "" },
        tell: () => say(),
      }),
  }),
  syntaxRule({
    code: "half-ternary",
    title: { en: "A choice with only one value", nl: "Een keuze met maar één waarde" },
    messages: {
      en: "A choice with `?` needs a second value after `:`, for when the condition is false.",
      nl: "Een keuze met `?` heeft een tweede waarde na `:` nodig, voor als de voorwaarde niet klopt.",
    },
    find: (say, broken) =>
      onLine(broken, {
        find: / \? [^:;]+(?<gap>);/,
        mend: { gap: " : 0" },
        isHidden: true,
        tell: () => say(),
      }),
  }),
  syntaxRule({
    code: "missing-value",
    title: { en: "An operator with nothing after it", nl: "Een operator zonder iets erna" },
    messages: {
      en: "Something must still come after `$1`. Finish it, or remove the `$1`.",
      nl: "Na `$1` moet nog iets komen. Vul het aan, of haal de `$1` weg.",
    },
    find: (say, broken) =>
      onLine(broken, {
        find: /(?<sign>&&|\|\||[-+*/%<>=]=*|\.)(?<gap>) *(?:[;)\],]|$)/,
        mend: { gap: " name" },
        isHidden: true,
        message: /^Unexpected token/,
        tell: ({ sign = "" }) => say(sign),
      }),
  }),
];
