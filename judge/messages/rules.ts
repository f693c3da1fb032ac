// What students read about rules, allowed languages and points that depend on other cases.

const quoted = (tabs: string[], language: string): string =>
  new Intl.ListFormat(language).format(tabs.map((tab) => `"${tab}"`));

const en = {
  constructs: {
    loops: "loops (for, while, do)",
    recursion: "recursion (a function that calls itself)",
    any: "the type any",
    as: "type assertions (value as Type, or <Type>value)",
    "non-null": "non-null assertions (the ! in value!)",
    var: "variables declared with var",
    enum: "an enum",
    class: "a class",
    interface: "an interface",
    if: "an if statement",
    switch: "a switch statement",
    try: "a try statement",
    throw: "a throw statement",
    async: "an async function",
    await: "an await expression",
  },
  forbidden: (subject: string): string => `This exercise does not allow ${subject}. Solve it another way.`,
  required: (subject: string): string => `This exercise requires ${subject}, which your code does not use.`,
  forbiddenInTab: (tab: string, subject: string): string =>
    `The tab "${tab}" does not allow ${subject} in the code that it tests, helper functions included. Solve that part another way.`,
  requiredInTab: (tab: string, subject: string): string =>
    `The tab "${tab}" requires ${subject}, which the code that it tests does not use.`,
  tabsLost: (tabs: string[]): string =>
    tabs.length === 1
      ? `Your code breaks a rule of the tab ${quoted(tabs, "en")}, so that tab earns no points.`
      : `Your code breaks a rule of the tabs ${quoted(tabs, "en")}, so those tabs earn no points.`,
  tabLost: "This tab earns no points, because your code breaks one of its rules.",
  lostToRule: "It earns no points, because your code breaks a rule.",
  lostToGroup: "It earns no points, because it belongs to a group of cases that must all pass.",
  casesLostToGroup: (count: number): string =>
    count === 1
      ? "1 case passed but earns no points, because it belongs to a group of cases that must all pass."
      : `${count} cases passed but earn no points, because each belongs to a group of cases that must all pass.`,
  wrongLanguage: {
    javascript:
      "This file is JavaScript, and this exercise must be solved in TypeScript, in a file that ends in .ts.",
    typescript:
      "This file is TypeScript, and this exercise must be solved in JavaScript, in a file that ends in .js.",
  },
};

export type RuleMessages = typeof en;

const nl: RuleMessages = {
  constructs: {
    loops: "lussen (for, while, do)",
    recursion: "recursie (een functie die zichzelf oproept)",
    any: "any-types",
    as: "type-asserties (waarde as Type, of <Type>waarde)",
    "non-null": "non-null-asserties (de ! in waarde!)",
    var: "declaraties met var",
    enum: "een enum",
    class: "een klasse",
    interface: "een interface",
    if: "een if-opdracht",
    switch: "een switch-opdracht",
    try: "een try-opdracht",
    throw: "een throw-opdracht",
    async: "een async-functie",
    await: "een await-uitdrukking",
  },
  forbidden: (subject) => `In deze oefening mag je ${none(subject)} gebruiken. Los het anders op.`,
  required: (subject) => `In deze oefening moet je ${subject} gebruiken, en dat doet je code niet.`,
  forbiddenInTab: (tab, subject) =>
    `In de code die het tabblad "${tab}" test, mag je ${none(subject)} gebruiken, ook niet in hulpfuncties. Los dat deel anders op.`,
  requiredInTab: (tab, subject) =>
    `In de code die het tabblad "${tab}" test, moet je ${subject} gebruiken, en dat doet die code niet.`,
  tabsLost: (tabs) =>
    tabs.length === 1
      ? `Je code overtreedt een regel van het tabblad ${quoted(tabs, "nl")}, dus dat tabblad levert geen punten op.`
      : `Je code overtreedt een regel van de tabbladen ${quoted(tabs, "nl")}, dus die tabbladen leveren geen punten op.`,
  tabLost: "Dit tabblad levert geen punten op, omdat je code een van zijn regels overtreedt.",
  lostToRule: "Deze test levert geen punten op, omdat je code een regel overtreedt.",
  lostToGroup:
    "Deze test levert geen punten op, omdat hij bij een groep testen hoort die allemaal moeten slagen.",
  casesLostToGroup: (count) =>
    count === 1
      ? "1 geslaagde test levert geen punten op, omdat hij bij een groep testen hoort die allemaal moeten slagen."
      : `${count} geslaagde testen leveren geen punten op, omdat ze elk bij een groep testen horen die allemaal moeten slagen.`,
  wrongLanguage: {
    javascript:
      "Dit bestand is JavaScript, maar deze oefening moet je oplossen in TypeScript, in een bestand dat eindigt op .ts.",
    typescript:
      "Dit bestand is TypeScript, maar deze oefening moet je oplossen in JavaScript, in een bestand dat eindigt op .js.",
  },
};

/** "een klasse" becomes "geen klasse". */
function none(subject: string): string {
  return `geen ${subject.replace(/^een /, "")}`;
}

export const RULE_MESSAGES = { en, nl };
