// What is right in Python, Java and other languages, and wrong here.
import type { Said } from "../finding.ts";
import type { SyntaxPattern } from "./pattern.ts";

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
const instead = (theirs = "", ours: string): Said => ({
  en: `JavaScript has no \`${theirs}\`: it uses \`${ours}\` for that.`,
  nl: `JavaScript kent geen \`${theirs}\`: het gebruikt daarvoor \`${ours}\`.`,
});
const TYPE = String.raw`(?:int|long|double|float|char|bool|boolean|string|number|void|[A-Z]\w*(?:<[\w, <>]+>)?)(?:\[\])*`;
const withoutTypes = (parameters = ""): string =>
  parameters.replace(new RegExp(String.raw`\b${TYPE} +(?=\w)`, "g"), "");

const ANNOTATION =
  /\?? *: *(?:number|string|boolean|void|any|[A-Z]\w*)\b(?:<[\w, ]+>)?(?:\[\])*(?= *(?:[,)={;]|$))/g;

export const HABITS: SyntaxPattern[] = [
  {
    code: "hash-comment",
    find: /(?<![.\w])(?<hash>#)/,
    mend: { hash: "//" },
    isHidden: true,
    said: {
      en: "A comment starts with `//` in JavaScript, not with `#`.",
      nl: "Commentaar begint in JavaScript met `//`, niet met `#`.",
    },
  },
  {
    code: "elif",
    find: /\b(?<word>elif|elsif|else[iI]f)\b/,
    mend: { word: "else if" },
    said: ({ word }) => instead(word, "else if"),
  },
  {
    code: "foreign-function",
    find: /^\s*(?:export )?(?:async )?(?<word>def|func|fun|fn) +\w+ *\(/,
    mend: { word: "function" },
    opensBlock: true,
    said: ({ word }) => ({
      en: `A function starts with \`function\` in JavaScript, not with \`${word}\`, and its body stands between \`{\` and \`}\`.`,
      nl: `Een functie begint in JavaScript met \`function\`, niet met \`${word}\`, en haar code staat tussen \`{\` en \`}\`.`,
    }),
  },
  {
    code: "foreign-loop",
    find: /\bfor(?<head> *\(? *(?:let |const |var )?(?<name>\w+) +in +range\((?<bounds>(?:[^()]|\([^()]*\))*)\) *\)?) *[:{]?$/,
    mend: ({ name }) => ({ head: ` (const ${name} of [])` }),
    opensBlock: true,
    isHidden: true,
    said: ({ name, bounds = "" }) => {
      const parts = bounds.split(",").map((part) => part.trim().replace(/^len\((\w+)\)/, "$1.length"));
      const [from, to] = parts.length === 1 ? ["0", parts[0]] : parts.length === 2 ? parts : ["0", "10"];
      const loop = `for (let ${name} = ${from}; ${name} < ${to}; ${name}++) { … }`;
      return {
        en: `\`range\` is Python. In JavaScript a loop that counts looks like this: \`${loop}\``,
        nl: `\`range\` is Python. In JavaScript ziet een lus die telt er zo uit: \`${loop}\``,
      };
    },
  },
  {
    code: "foreign-loop",
    find: /\bfor +(?<open>(?:let |const |var )?)\w+ +(?<word>in|of) +.+?(?<close>) *[:{]?$/,
    mend: ({ open }) => ({ open: `(${open || "const "}`, word: "of", close: ")" }),
    opensBlock: true,
    said: {
      en: "A loop over the items of an array has parentheses after `for`, and uses `of`.",
      nl: "Een lus over de elementen van een array heeft haakjes na `for` en gebruikt `of`.",
    },
  },
  {
    code: "foreign-loop",
    find: /\b(?<loop>for(?: ?[eE]ach)?) *\((?<type>(?:[\w<>[\]]+ +)?)\w+(?<word> *: *| +in +| +of +)[^;=]+$/,
    mend: { loop: "for", type: "const ", word: " of " },
    said: {
      en: "A loop over the items of an array is written with `for`, `const` and `of` in JavaScript.",
      nl: "Een lus over de elementen van een array schrijf je in JavaScript met `for`, `const` en `of`.",
    },
  },
  {
    code: "foreign-operator",
    find: /(?<![.\w])(?<word>is not|and|or|AND|OR|is|mod)\b(?! *=)|(?<sign><>)/,
    mend: ({ word, sign }): Record<string, string> =>
      word ? { word: operatorFor(word) } : { sign: operatorFor(sign) },
    said: ({ word, sign }) => instead(word || sign, operatorFor(word || sign)),
  },
  {
    code: "foreign-operator",
    find: /\b(?<word>not) +in\b/,
    mend: { word: "" },
    isHidden: true,
    said: instead("not in", "!list.includes(item)"),
  },
  {
    code: "foreign-operator",
    find: /(?<![.\w])(?<word>not\b *)(?=[\w(])/,
    mend: { word: "!" },
    // `!` binds more tightly than `not`.
    isHidden: true,
    said: instead("not …", "!(…)"),
  },
  {
    code: "condition-without-parentheses",
    find: /^[\s}]*(?:else +)?(?<word>if|while|switch|for)\b *(?<open>)(?=\S)(?!\([^()]*(?:\([^()]*\)[^()]*)*\) *[:{]?$).+?(?<close>) *[:{]$/,
    mend: { open: "(", close: ")" },
    said: ({ word }) =>
      word === "for"
        ? {
            en: "The three parts after `for` must stand between one pair of parentheses.",
            nl: "De drie delen na `for` moeten samen tussen haakjes staan.",
          }
        : {
            en: `The whole condition after \`${word}\` must stand between parentheses.`,
            nl: `De hele voorwaarde na \`${word}\` moet tussen haakjes staan.`,
          },
  },
  {
    code: "condition-without-parentheses",
    find: /\b(?<word>if|while) +(?<open>)[\w!][^{;]*?(?<close>)(?: +(?:return|break|continue|throw)\b|(?<![:{;])$)/,
    mend: { open: "(", close: ")" },
    said: ({ word }) => ({
      en: `The condition after \`${word}\` must stand between parentheses.`,
      nl: `De voorwaarde na \`${word}\` moet tussen haakjes staan.`,
    }),
  },
  {
    code: "colon-for-block",
    find: /^[\s}]*(?:export )?(?:if|else|for|while|function|class|try|catch|finally|do|switch)\b.*:$/,
    mend: {},
    opensBlock: true,
    isHidden: true,
    said: {
      en: "A colon starts a block in Python, but not in JavaScript. Put `{` in its place, and `}` after the last line of the block.",
      nl: "Een dubbelpunt begint een blok in Python, maar niet in JavaScript. Zet er `{` in de plaats, en `}` na de laatste regel van het blok.",
    },
  },
  {
    code: "foreign-keyword",
    find: /\b(?<word>except\b[\w ]*?) *[:{(]/,
    mend: { word: "catch" },
    opensBlock: true,
    said: instead("except", "catch"),
  },
  {
    code: "foreign-keyword",
    find: /\b(?<word>raise) +\w/,
    mend: { word: "throw" },
    isHidden: true,
    said: instead("raise", 'throw new Error("…")'),
  },
  {
    code: "foreign-keyword",
    find: /\b(?<word>lambda\b(?<names>[\w, ]*):)/,
    mend: ({ names = "" }) => ({ word: `(${names.trim()}) =>` }),
    said: instead("lambda", "=>"),
  },
  {
    code: "foreign-keyword",
    find: /\)(?<word> +then)\b/,
    mend: { word: "" },
    said: {
      en: "JavaScript has no `then` after a condition.",
      nl: "In JavaScript komt er geen `then` na een voorwaarde.",
    },
  },
  {
    code: "foreign-expression",
    find: /(?:return|=) +(?<all>(?<yes>[^=;]+?) +if +(?<test>.+?) +else +(?<no>[^;]+))/,
    mend: ({ yes, test, no }) => ({ all: `${test} ? ${yes} : ${no}` }),
    said: {
      en: "Choosing a value with `… if … else …` is Python. JavaScript uses `?` and `:`.",
      nl: "Een waarde kiezen met `… if … else …` is Python. JavaScript gebruikt `?` en `:`.",
    },
  },
  {
    code: "foreign-expression",
    find: /\[(?<all>[^[\]]+ for \w+ (?:in|of) .+)\]/,
    mend: { all: "" },
    isHidden: true,
    said: {
      en: "A `for` between `[` and `]` is Python. In JavaScript, use `map` and `filter`, or a loop with `push`.",
      nl: "Een `for` tussen `[` en `]` is Python. Gebruik in JavaScript `map` en `filter`, of een lus met `push`.",
    },
  },
  {
    code: "foreign-expression",
    find: /[\w)\]](?<all>\[(?<from>[^[\]:?]*):(?<to>[^[\]:?]*)\])/,
    mend: ({ from, to }) => ({ all: `.slice(${from || 0}${to && `, ${to}`})` }),
    said: {
      en: "A colon between `[` and `]` is Python. JavaScript takes a part with `slice`.",
      nl: "Een dubbelpunt tussen `[` en `]` is Python. JavaScript neemt een deel met `slice`.",
    },
  },
  {
    code: "foreign-expression",
    find: /[\w)\]](?<all>\[:: *-1\])/,
    mend: { all: "" },
    isHidden: true,
    said: {
      en: '`[::-1]` is Python. JavaScript has `reverse()` for an array, and `split("")` makes an array of a text.',
      nl: '`[::-1]` is Python. JavaScript heeft `reverse()` voor een array, en `split("")` maakt een array van een tekst.',
    },
  },
  {
    code: "f-string",
    find: /(?<!\w)(?<mark>[f$])["']/,
    mend: { mark: "" },
    isHidden: true,
    said: ({ mark }) => ({
      en: `JavaScript has no \`${mark}"…"\`. Put the text between backticks, and write each value in it as \`\${…}\`.`,
      nl: `JavaScript kent geen \`${mark}"…"\`. Zet de tekst tussen backticks en schrijf elke waarde erin als \`\${…}\`.`,
    }),
  },
  {
    code: "type-before-name",
    find: new RegExp(
      String.raw`^\s*(?:export )?(?<head>(?:(?:public|private|static) +)*(?:function +)?(?<type>${TYPE})) +\w+ *\((?<list>[^()]*)\) *\{?$`,
    ),
    mend: ({ list }) => ({ head: "function", list: withoutTypes(list) }),
    said: ({ type }) => ({
      en: `A function starts with \`function\` and its name, without a type such as \`${type}\` before the name.`,
      nl: `Een functie begint met \`function\` en haar naam, zonder een type zoals \`${type}\` voor de naam.`,
    }),
  },
  {
    code: "type-before-name",
    find: new RegExp(
      String.raw`(?:^\s*|\bfor *\( *)(?<head>(?:(?:final|let|const|var) +)?(?<type>(?!Let|Const|Var|Return)${TYPE})) +\w+ *(?:[=;,]|$)`,
    ),
    mend: ({ head = "" }) => ({ head: /^(final|const)/.test(head) ? "const" : "let" }),
    said: ({ type }) => ({
      en: `A variable is declared with \`let\` or \`const\`, without a type such as \`${type}\` before its name.`,
      nl: `Een variabele declareer je met \`let\` of \`const\`, zonder een type zoals \`${type}\` voor de naam.`,
    }),
  },
  {
    code: "type-before-name",
    find: new RegExp(
      String.raw`(?<!\bfor *)\((?<list>(?<type>${TYPE}|let|const|var) +(?<name>\w+)[^();]*)\)`,
    ),
    mend: ({ list }) => ({ list: withoutTypes(list).replace(/\b(let|const|var) +/g, "") }),
    said: ({ type, name }) => ({
      en: `Nothing comes before the name of a parameter, so \`${type}\` does not belong before \`${name}\`.`,
      nl: `Voor de naam van een parameter komt niets, dus \`${type}\` hoort niet voor \`${name}\`.`,
    }),
  },
  {
    code: "foreign-expression",
    find: /(?<cast>\((?<type>int|double|float|long)\) *)[\w]/,
    mend: { cast: "" },
    isHidden: true,
    said: ({ type }) => ({
      en: `JavaScript has one kind of number, and no \`(${type})\`. \`Math.trunc(…)\` drops the decimals.`,
      nl: `JavaScript heeft één soort getal en kent geen \`(${type})\`. \`Math.trunc(…)\` laat de decimalen weg.`,
    }),
  },
  {
    code: "foreign-expression",
    find: /(?:=|return) *(?<open>\{)[^{}:]*(?<close>\})/,
    mend: { open: "[", close: "]" },
    message: /^Expected `:`/,
    said: {
      en: "An array stands between `[` and `]`. Braces make an object, in which each value needs a name.",
      nl: "Een array staat tussen `[` en `]`. Accolades maken een object, en daarin heeft elke waarde een naam nodig.",
    },
  },
  {
    code: "wrong-arrow",
    find: /\bfunction\b.*\)(?<arrow> *[-=]>)(?= *\w)/,
    mend: { arrow: ":" },
    opensBlock: true,
    said: {
      en: "The return type comes after a colon, not after an arrow.",
      nl: "Het returntype komt na een dubbelpunt, niet na een pijl.",
    },
  },
  {
    code: "wrong-arrow",
    find: /[\w)] *(?<arrow>->|= >)/,
    mend: { arrow: "=>" },
    said: ({ arrow }) => ({
      en: `The arrow of a function is \`=>\`, not \`${arrow}\`.`,
      nl: `De pijl van een functie is \`=>\`, niet \`${arrow}\`.`,
    }),
  },
  {
    code: "types-in-javascript",
    find: new RegExp(`(?<all>(?:${ANNOTATION.source}).*)`),
    mend: ({ all = "" }) => ({ all: all.replace(ANNOTATION, "") }),
    isForJavaScript: true,
    isHidden: true,
    said: {
      en: "Types after a colon are TypeScript, and this file is JavaScript. Leave the types out, or give the file a name that ends in `.ts`.",
      nl: "Types na een dubbelpunt zijn TypeScript, en dit bestand is JavaScript. Laat de types weg, of geef het bestand een naam die eindigt op `.ts`.",
    },
  },
];
