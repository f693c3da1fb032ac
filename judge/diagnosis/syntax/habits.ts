// What is right in Python, Java and other languages, and wrong here.
import { onLine } from "./pattern.ts";
import { syntaxRule } from "./source.ts";

const OPERATORS: Record<string, string> = {
  and: "&&",
  or: "||",
  not: "!",
  is: "===",
  "is not": "!==",
  mod: "%",
  "<>": "!==",
};
const operatorFor = (word = ""): string => OPERATORS[word.toLowerCase()]!;
const TYPE = String.raw`(?:int|long|double|float|char|bool|boolean|string|number|void|[A-Z]\w*(?:<[\w, <>]+>)?)(?:\[\])*`;
const withoutTypes = (parameters = ""): string =>
  parameters.replace(new RegExp(String.raw`\b${TYPE} +(?=\w)`, "g"), "");

const ANNOTATION =
  /\?? *: *(?:number|string|boolean|void|any|[A-Z]\w*)\b(?:<[\w, ]+>)?(?:\[\])*(?= *(?:[,)={;]|$))/g;

export const HABITS = [
  syntaxRule({
    code: "hash-comment",
    title: { en: "A comment as in Python", nl: "Commentaar zoals in Python" },
    messages: {
      en: "A comment starts with `//` in JavaScript, not with `#`.",
      nl: "Commentaar begint in JavaScript met `//`, niet met `#`.",
    },
    find: (say, broken) =>
      onLine(broken, {
        // In a class, the sign can start the name of a private member.
        find: /\bclass\b/.test(broken.code) ? /(?<![.\w])(?<hash>#)(?!\w+ *[=(;:])/ : /(?<![.\w])(?<hash>#)/,
        mend: { hash: "//" },
        isHidden: true,
        tell: () => say(),
      }),
  }),
  syntaxRule({
    code: "elif",
    title: { en: "An else if from another language", nl: "Een else if uit een andere taal" },
    messages: {
      en: "JavaScript has no `$1`: it uses `$2` for that.",
      nl: "JavaScript kent geen `$1`: het gebruikt daarvoor `$2`.",
    },
    find: (say, broken) =>
      onLine(broken, {
        find: /\b(?<word>elif|elsif|else[iI]f)\b/,
        mend: { word: "else if" },
        tell: ({ word = "" }) => say(word, "else if"),
      }),
  }),
  syntaxRule({
    code: "foreign-function",
    title: {
      en: "A function declared as in another language",
      nl: "Een functie gedeclareerd zoals in een andere taal",
    },
    messages: {
      en: "A function starts with `function` in JavaScript, not with `$1`, and its body stands between `{` and `}`.",
      nl: "Een functie begint in JavaScript met `function`, niet met `$1`, en haar code staat tussen `{` en `}`.",
    },
    find: (say, broken) =>
      onLine(broken, {
        find: /^\s*(?:export )?(?:async )?(?<word>def|func|fun|fn) +\w+ *\(/,
        mend: { word: "function" },
        opensBlock: true,
        tell: ({ word = "" }) => say(word),
      }),
  }),
  syntaxRule({
    code: "foreign-loop",
    title: { en: "A loop from another language", nl: "Een lus uit een andere taal" },
    messages: {
      range: {
        en: "`range` is Python. In JavaScript a loop that counts looks like this: `$1`",
        nl: "`range` is Python. In JavaScript ziet een lus die telt er zo uit: `$1`",
      },
      withoutParentheses: {
        en: "A loop over the items of an array has parentheses after `for`, and uses `of`.",
        nl: "Een lus over de elementen van een array heeft haakjes na `for` en gebruikt `of`.",
      },
      items: {
        en: "A loop over the items of an array is written with `for`, `const` and `of` in JavaScript.",
        nl: "Een lus over de elementen van een array schrijf je in JavaScript met `for`, `const` en `of`.",
      },
    },
    find: (say, broken) =>
      onLine(
        broken,
        {
          find: /\bfor(?<head> *\(? *(?:let |const |var )?(?<name>\w+) +in +range\((?<bounds>(?:[^()]|\([^()]*\))*)\) *\)?) *[:{]?$/,
          mend: ({ name }) => ({ head: ` (const ${name} of [])` }),
          opensBlock: true,
          isHidden: true,
          tell: ({ name = "", bounds = "" }) => {
            const parts = bounds.split(",").map((part) => part.trim().replace(/^len\((\w+)\)/, "$1.length"));
            const [from, to] =
              parts.length === 1 ? ["0", parts[0]] : parts.length === 2 ? parts : ["0", "10"];
            const loop = `for (let ${name} = ${from}; ${name} < ${to}; ${name}++) { … }`;
            return say.range(loop);
          },
        },
        {
          find: /\bfor +(?<open>(?:let |const |var )?)\w+ +(?<word>in|of) +.+?(?<close>) *[:{]?$/,
          mend: ({ open }) => ({ open: `(${open || "const "}`, word: "of", close: ")" }),
          opensBlock: true,
          tell: () => say.withoutParentheses(),
        },
        {
          find: /\b(?<loop>for(?: ?[eE]ach)?) *\((?<type>(?:[\w<>[\]]+ +)?)\w+(?<word> *: *| +in +| +of +)[^;=]+$/,
          mend: { loop: "for", type: "const ", word: " of " },
          tell: () => say.items(),
        },
      ),
  }),
  syntaxRule({
    code: "foreign-operator",
    title: { en: "An operator from another language", nl: "Een operator uit een andere taal" },
    messages: {
      en: "JavaScript has no `$1`: it uses `$2` for that.",
      nl: "JavaScript kent geen `$1`: het gebruikt daarvoor `$2`.",
    },
    find: (say, broken) =>
      onLine(
        broken,
        {
          find: /(?<![.\w])(?<word>is not|and|or|AND|OR|is|mod)\b(?! *=)|(?<sign><>)/,
          mend: ({ word, sign }): Record<string, string> =>
            word ? { word: operatorFor(word) } : { sign: operatorFor(sign) },
          tell: ({ word = "", sign = "" }) => say(word || sign, operatorFor(word || sign)),
        },
        {
          find: /\b(?<word>not) +in\b/,
          mend: { word: "" },
          isHidden: true,
          tell: () => say("not in", "!list.includes(item)"),
        },
        {
          find: /(?<![.\w])(?<word>not\b *)(?=[\w(])/,
          mend: { word: "!" },
          // `!` binds more tightly than `not`.
          isHidden: true,
          tell: () => say("not …", "!(…)"),
        },
      ),
  }),
  syntaxRule({
    code: "condition-without-parentheses",
    title: { en: "A condition without parentheses", nl: "Een voorwaarde zonder haakjes" },
    messages: {
      parts: {
        en: "The three parts after `for` must stand between one pair of parentheses.",
        nl: "De drie delen na `for` moeten samen tussen haakjes staan.",
      },
      whole: {
        en: "The whole condition after `$1` must stand between parentheses.",
        nl: "De hele voorwaarde na `$1` moet tussen haakjes staan.",
      },
      bare: {
        en: "The condition after `$1` must stand between parentheses.",
        nl: "De voorwaarde na `$1` moet tussen haakjes staan.",
      },
    },
    find: (say, broken) =>
      onLine(
        broken,
        {
          find: /^[\s}]*(?:else +)?(?<word>if|while|switch|for)\b *(?<open>)(?=\S)(?!\([^()]*(?:\([^()]*\)[^()]*)*\) *[:{]?$).+?(?<close>) *[:{]$/,
          mend: { open: "(", close: ")" },
          tell: ({ word = "" }) => (word === "for" ? say.parts() : say.whole(word)),
        },
        {
          find: /\b(?<word>if|while) +(?<open>)[\w!][^{;]*?(?<close>)(?: +(?:return|break|continue|throw)\b|(?<![:{;])$)/,
          mend: { open: "(", close: ")" },
          tell: ({ word = "" }) => say.bare(word),
        },
      ),
  }),
  syntaxRule({
    code: "colon-for-block",
    title: { en: "A block that starts with a colon", nl: "Een blok dat met een dubbelpunt begint" },
    messages: {
      en: "A colon starts a block in Python, but not in JavaScript. Put `{` in its place, and `}` after the last line of the block.",
      nl: "Een dubbelpunt begint een blok in Python, maar niet in JavaScript. Zet er `{` in de plaats, en `}` na de laatste regel van het blok.",
    },
    find: (say, broken) =>
      onLine(broken, {
        find: /^[\s}]*(?:export )?(?:if|else|for|while|function|class|try|catch|finally|do|switch)\b.*:$/,
        mend: {},
        opensBlock: true,
        isHidden: true,
        tell: () => say(),
      }),
  }),
  syntaxRule({
    code: "foreign-keyword",
    title: { en: "A keyword from another language", nl: "Een sleutelwoord uit een andere taal" },
    messages: {
      instead: {
        en: "JavaScript has no `$1`: it uses `$2` for that.",
        nl: "JavaScript kent geen `$1`: het gebruikt daarvoor `$2`.",
      },
      afterCondition: {
        en: "JavaScript has no `then` after a condition.",
        nl: "In JavaScript komt er geen `then` na een voorwaarde.",
      },
    },
    find: (say, broken) =>
      onLine(
        broken,
        {
          find: /\b(?<word>except\b[\w ]*?) *[:{(]/,
          mend: { word: "catch" },
          opensBlock: true,
          tell: () => say.instead("except", "catch"),
        },
        {
          find: /\b(?<word>raise) +\w/,
          mend: { word: "throw" },
          isHidden: true,
          tell: () => say.instead("raise", 'throw new Error("…")'),
        },
        {
          find: /\b(?<word>lambda\b(?<names>[\w, ]*):)/,
          mend: ({ names = "" }) => ({ word: `(${names.trim()}) =>` }),
          tell: () => say.instead("lambda", "=>"),
        },
        {
          find: /\)(?<word> +then)\b/,
          mend: { word: "" },
          tell: () => say.afterCondition(),
        },
      ),
  }),
  syntaxRule({
    code: "f-string",
    title: { en: "A formatted text from another language", nl: "Een opgemaakte tekst uit een andere taal" },
    messages: {
      en: 'JavaScript has no `$1"…"`. Put the text between backticks, and write each value in it as `${…}`.',
      nl: 'JavaScript kent geen `$1"…"`. Zet de tekst tussen backticks en schrijf elke waarde erin als `${…}`.',
    },
    find: (say, broken) =>
      onLine(broken, {
        find: /(?<!\w)(?<mark>[f$])["']/,
        mend: { mark: "" },
        isHidden: true,
        tell: ({ mark = "" }) => say(mark),
      }),
  }),
  syntaxRule({
    code: "type-before-name",
    title: { en: "A type before a name", nl: "Een type voor een naam" },
    messages: {
      ofFunction: {
        en: "A function starts with `function` and its name, without a type such as `$1` before the name.",
        nl: "Een functie begint met `function` en haar naam, zonder een type zoals `$1` voor de naam.",
      },
      ofVariable: {
        en: "A variable is declared with `let` or `const`, without a type such as `$1` before its name.",
        nl: "Een variabele declareer je met `let` of `const`, zonder een type zoals `$1` voor de naam.",
      },
      ofParameter: {
        en: "Nothing comes before the name of a parameter, so `$1` does not belong before `$2`.",
        nl: "Voor de naam van een parameter komt niets, dus `$1` hoort niet voor `$2`.",
      },
    },
    find: (say, broken) =>
      onLine(
        broken,
        {
          find: new RegExp(
            String.raw`^\s*(?:export )?(?<head>(?:(?:public|private|static) +)*(?:function +)?(?<type>${TYPE})) +\w+ *\((?<list>[^()]*)\) *\{?$`,
          ),
          mend: ({ list }) => ({ head: "function", list: withoutTypes(list) }),
          tell: ({ type = "" }) => say.ofFunction(type),
        },
        {
          find: new RegExp(
            String.raw`(?:^\s*|\bfor *\( *)(?<head>(?:(?:final|let|const|var) +)?(?<type>(?!Let|Const|Var|Return)${TYPE})) +\w+ *(?:[=;,]|$)`,
          ),
          mend: ({ head = "" }) => ({ head: /^(final|const)/.test(head) ? "const" : "let" }),
          tell: ({ type = "" }) => say.ofVariable(type),
        },
        {
          find: new RegExp(
            String.raw`(?<!\bfor *)\((?<list>(?<type>${TYPE}|let|const|var) +(?<name>\w+)[^();]*)\)`,
          ),
          mend: ({ list }) => ({ list: withoutTypes(list).replace(/\b(let|const|var) +/g, "") }),
          tell: ({ type = "", name = "" }) => say.ofParameter(type, name),
        },
      ),
  }),
  syntaxRule({
    code: "foreign-expression",
    title: { en: "An expression from another language", nl: "Een uitdrukking uit een andere taal" },
    messages: {
      choice: {
        en: "Choosing a value with `… if … else …` is Python. JavaScript uses `?` and `:`.",
        nl: "Een waarde kiezen met `… if … else …` is Python. JavaScript gebruikt `?` en `:`.",
      },
      comprehension: {
        en: "A `for` between `[` and `]` is Python. In JavaScript, use `map` and `filter`, or a loop with `push`.",
        nl: "Een `for` tussen `[` en `]` is Python. Gebruik in JavaScript `map` en `filter`, of een lus met `push`.",
      },
      slice: {
        en: "A colon between `[` and `]` is Python. JavaScript takes a part with `slice`.",
        nl: "Een dubbelpunt tussen `[` en `]` is Python. JavaScript neemt een deel met `slice`.",
      },
      reversed: {
        en: '`[::-1]` is Python. JavaScript has `reverse()` for an array, and `split("")` makes an array of a text.',
        nl: '`[::-1]` is Python. JavaScript heeft `reverse()` voor een array, en `split("")` maakt een array van een tekst.',
      },
      cast: {
        en: "JavaScript has one kind of number, and no `($1)`. `Math.trunc(…)` drops the decimals.",
        nl: "JavaScript heeft één soort getal en kent geen `($1)`. `Math.trunc(…)` laat de decimalen weg.",
      },
      braces: {
        en: "An array stands between `[` and `]`. Braces make an object, in which each value needs a name.",
        nl: "Een array staat tussen `[` en `]`. Accolades maken een object, en daarin heeft elke waarde een naam nodig.",
      },
    },
    find: (say, broken) =>
      onLine(
        broken,
        {
          find: /(?:return|=) +(?<all>(?<yes>[^=;]+?) +if +(?<test>.+?) +else +(?<no>[^;]+))/,
          mend: ({ yes, test, no }) => ({ all: `${test} ? ${yes} : ${no}` }),
          tell: () => say.choice(),
        },
        {
          find: /\[(?<all>[^[\]]+ for \w+ (?:in|of) .+)\]/,
          mend: { all: "" },
          isHidden: true,
          tell: () => say.comprehension(),
        },
        {
          find: /[\w)\]](?<all>\[(?<from>[^[\]:?]*):(?<to>[^[\]:?]*)\])/,
          mend: ({ from, to }) => ({ all: `.slice(${from || 0}${to && `, ${to}`})` }),
          tell: () => say.slice(),
        },
        {
          find: /[\w)\]](?<all>\[:: *-1\])/,
          mend: { all: "" },
          isHidden: true,
          tell: () => say.reversed(),
        },
        {
          find: /(?<cast>\((?<type>int|double|float|long)\) *)[\w]/,
          mend: { cast: "" },
          isHidden: true,
          tell: ({ type = "" }) => say.cast(type),
        },
        {
          find: /(?:=|return) *(?<open>\{)[^{}:]*(?<close>\})/,
          mend: { open: "[", close: "]" },
          message: /^Expected `:`/,
          tell: () => say.braces(),
        },
      ),
  }),
  syntaxRule({
    code: "wrong-arrow",
    title: { en: "A wrongly written arrow", nl: "Een verkeerd geschreven pijl" },
    messages: {
      returnType: {
        en: "The return type comes after a colon, not after an arrow.",
        nl: "Het returntype komt na een dubbelpunt, niet na een pijl.",
      },
      arrow: {
        en: "The arrow of a function is `=>`, not `$1`.",
        nl: "De pijl van een functie is `=>`, niet `$1`.",
      },
    },
    find: (say, broken) =>
      onLine(
        broken,
        {
          find: /\bfunction\b.*\)(?<arrow> *[-=]>)(?= *\w)/,
          mend: { arrow: ":" },
          opensBlock: true,
          tell: () => say.returnType(),
        },
        {
          find: /[\w)] *(?<arrow>->|= >)/,
          mend: { arrow: "=>" },
          tell: ({ arrow = "" }) => say.arrow(arrow),
        },
      ),
  }),
  syntaxRule({
    code: "types-in-javascript",
    title: { en: "Types in a JavaScript file", nl: "Types in een JavaScript-bestand" },
    messages: {
      en: "Types after a colon are TypeScript, and this file is JavaScript. Leave the types out, or give the file a name that ends in `.ts`.",
      nl: "Types na een dubbelpunt zijn TypeScript, en dit bestand is JavaScript. Laat de types weg, of geef het bestand een naam die eindigt op `.ts`.",
    },
    find: (say, broken) =>
      onLine(broken, {
        find: new RegExp(`(?<all>(?:${ANNOTATION.source}).*)`),
        mend: ({ all = "" }) => ({ all: all.replace(ANNOTATION, "") }),
        isForJavaScript: true,
        isHidden: true,
        tell: () => say(),
      }),
  }),
];
