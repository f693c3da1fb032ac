import { describe, expect, test } from "vitest";
import { fill, fillTemplate } from "../../../testing/sheets.ts";

function check(template, people, options) {
  const { text, expected, warnings } = fillTemplate(template, people, options);
  expect(text).toBe(expected);
  return warnings;
}

describe("Moodle", () => {
  const people = [
    { system: "moodle", id: "7", name: "Ann Aa" },
    { system: "moodle", id: "8", name: "Bo Bb" },
  ];

  test("a grade that cannot be changed is left, with a warning", () => {
    const sheet = `\ufeffIdentifier,"Full name",Status,Grade,"Maximum Grade","Grade can be changed"
"Participant 7","Ann Aa",Submitted,{2},20.00,Yes
"Participant 8","Bo Bb",Submitted,,20.00,No\n`;
    expect(check(sheet, people)).toEqual([
      "s.csv:3: no mark for Bo Bb: Moodle says that their grade cannot be changed",
    ]);
  });

  test.for([
    'ID,Vollständiger Name,Gruppe,Bewertung,Bestwertung,Änderbar\nTeilnehmer/in7,Ann Aa,1,{"0,5"},"5,00",Ja\nTeilnehmer/in8,Bo Bb,1,,"5,00",Nein',
    'Tunniste,Nimi,Osasto,Ryhmä,Arvosana,Enintään,Muutos\nOsallistuja 7,Ann Aa,,1,{"0,5"},"5,00",Kyllä\nOsallistuja 8,Bo Bb,,1,,"5,00",Ei',
    "識別子,氏名,状態,評点,最大評点,変更\n参加者7,Ann Aa,提出,{0.5},5.00,はい\n参加者8,Bo Bb,提出,{1},5.00,はい",
    "Identificatie;Naam;Cijfer;Maximum;Gewijzigd\nDeelnemer 7;Ann Aa;{0,5};5;-\nDeelnemer 8;Bo Bb;{1};5;-",
  ])("columns are found in another language: %s", (sheet) => {
    check(sheet, people);
  });

  test("a grade that all have is not taken for the maximum", () => {
    const sheet = (a, b) => `A,B,C,D,E\nOsallistuja 7,Ann Aa,,${a},20.00\nOsallistuja 8,Bo Bb,,${b},20.00`;
    expect(fill(sheet("9.00", "9.00"), people)).toMatchObject({ text: sheet(2, 4), column: "D" });
  });

  test("a name is checked in any language, and a status is no name", () => {
    const named = "A,Nimi,B,C\nOsallistuja 7,Cy Cc,,10.00\nOsallistuja 8,Bo Bb,{2},10.00";
    expect(check(named, people)).toEqual([
      expect.stringContaining('"Cy Cc" (line 2), which is another name'),
    ]);
    const blind = people.map((person) => ({ ...person, name: "Osallistuja" }));
    expect(check("A,Tila,B,C\nOsallistuja 7,Ok,{1},10.00\nOsallistuja 8,Ok,{2},10.00", blind)).toEqual([]);
  });

  test("a scale of words is refused, and so is the maximum's column", () => {
    const scale = 'Identifier,Full name,Grade,Scale\nParticipant 7,Ann Aa,,"Fail\nPass"\n';
    expect(() => fill(scale, [], { outOf: 2 })).toThrow('"Grade" takes a word from a scale');
    const points = "Identifier,Full name,Grade,Maximum Grade\nParticipant 7,Ann Aa,,20\n";
    expect(() => fill(points, [], { column: "maximum grade" })).toThrow("holds the maximum");
  });

  test("a mark above the maximum gets a warning", () => {
    const sheet = "Identifier,Full name,Grade,Maximum Grade\nParticipant 7,Ann Aa,{10},5.00\n";
    expect(check(sheet, people.slice(0, 1), { outOf: 100 })).toEqual([
      "s.csv:2: Ann Aa has 10, above the sheet's maximum of 5.00. Moodle will skip it",
    ]);
  });
});

describe("Canvas", () => {
  const sheet = (quiz, week) => `Student,ID,SIS Login ID,Section,Notes,Quiz (5),Één week (6),Current Score
,,,,,Manual Posting,,
    Points Possible,,,,,0.00,"1,000.00",(read only)
"Aa, Ann",7,ann,A,,${quiz},${week},
"Student, Test",9,0a1b,A,,,,\n`;
  const people = [{ system: "canvas", id: "7", name: "aaann" }];

  test.for([{ column: "Één week (6)" }, { column: "een WEEK" }, { title: "Een_week" }])(
    "%o settles the column, and the test student is not missed",
    (options) => {
      const expected = { text: sheet("", 100), column: "Één week (6)", filled: 1, warnings: [] };
      expect(fill(sheet("", ""), people, options)).toMatchObject(expected);
    },
  );

  test.for([
    [
      {},
      's.csv:1: name the column for the marks with --column. The marks could go in "Quiz (5)" and "Één week (6)"',
    ],
    [{ title: "week" }, "name the column"],
    [{ column: "Exam" }, 'no column is called "Exam". The marks could go in "Quiz (5)" and'],
    [{ column: "id" }, '"ID" holds names or ids'],
    [{ column: "Student" }, '"Student" holds names or ids'],
    [{ column: "Current Score" }, "Canvas works out itself"],
    [{ column: "Quiz" }, 'the scale of "Quiz (5)" is "0.00"'],
    [{ column: "Quiz", outOf: 0 }, "--out-of: this must be a number above 0"],
  ])("%o is refused before there are marks", ([options, message]) => {
    expect(() => fill(sheet("", ""), [], options)).toThrow(message);
  });

  test("a name in two columns, semicolons and decimal commas", () => {
    const text =
      "LastName;FirstName;ID;SIS Login ID;Section;Q (5)\n    Points Possible;;;;;5,00\nAa;Ann;7;a;A;{0,5}";
    expect(check(text, ["Ann Aa"])).toEqual([]);
  });

  test("Points Possible is found however it is spaced, and missed when it is gone", () => {
    const header = "Student,ID,SIS Login ID,Section,Q (5)\n";
    expect(check(`${header}points\u00a0possible,,,,20\nAnn Aa,7,a,A,{2}`, people)).toEqual([]);
    expect(check(`${header}Ann Aa,7,a,A,{1}`, people)).toEqual([
      expect.stringContaining('no maximum for "Q (5)"'),
    ]);
  });

  test("two assignments with one name need their id", () => {
    const text = "Student,ID,Section,Quiz (5),Quiz (6),Quiz resit (7)\nAnn Aa,7,A,,{1},";
    expect(() => fill(text, [], { column: "quiz" })).toThrow('fits "Quiz (5)" and "Quiz (6)"');
    expect(() => fill(text.replace("Quiz (5)", "Lab (5)"), [], { title: "Quiz" })).toThrow("name the column");
    check(text, people, { column: "quiz (6)" });
  });
});

describe("Brightspace", () => {
  const sheet = `Username,Last Name,First Name,Lab Points Grade <Numeric MaxPoints:2.5 Weight:10>,Lab Scheme Symbol,Lab Subtotal Numerator,End-of-Line Indicator
#ann,Aa,Ann,{0.25},,,#\n`;

  test("only a Points Grade takes marks", () => {
    expect(check(sheet, [{ system: "brightspace", id: "501", name: "Ann Aa" }])).toEqual([]);
    expect(check(sheet, ["ann"], { column: "lab" })).toEqual([]);
    expect(() => fill(sheet, [], { column: "Lab Scheme Symbol" })).toThrow("is no Points Grade");
  });
});

describe("Blackboard", () => {
  const ann = [{ system: "blackboard", name: "ann", userName: "ann" }];
  const sheet = (
    details,
    cell,
  ) => `"Last Name"\t"First Name"\t"Username"\t"Total [Total Pts: up to 20 Score] |1"\t"Lab [a] [Total Pts: ${details}] |2"
"Aa"\t"Ann"\t"ann"\t""\t"${cell}"\n`;

  test("a total is passed over, and Needs Grading is no mark", () => {
    expect(fill(sheet("20 Score", "Needs Grading"), ann)).toMatchObject({
      text: sheet("20 Score", 2),
      warnings: [],
    });
    expect(fill(sheet("20", "Needs Grading(8.00)"), ann).warnings).toEqual([
      "s.csv:2: ann had 8.00, and now has 2",
    ]);
  });

  test("a column that shows no points needs --out-of", () => {
    expect(() => fill(sheet("20 Percentage", ""), [])).toThrow("--out-of");
    check(sheet("20 Percentage", "{10}"), ann, { outOf: 100 });
  });

  test("the first columns are known by their place", () => {
    check("Sukunimi,Etunimi,Tunnus,Lab [Pisteet: 20] |2\nAa,Ann,ann,{2}", ann);
  });
});

describe("a teacher's own sheet", () => {
  test.for([
    "Name,Week 1\nAnn Aa,{1}",
    "Wie;Klas;Punten op 5;Opmerking\nAa Ann;1;{0,5};",
    "Nr,Naam,Voornaam,Mark /20\n1,Aa,Ann,{2}",
    "Name,First name,Mark,Max\nAnn Aa,Ann,{3},30",
    "Name,Test 12/10\nAnn Aa,{1}",
    "Class list,,\n,Name,Mark\n,Ann Aa,{1}",
    "ID,Name,Mark,Max\ninf01,Ann Aa,{2},20",
  ])("%j is filled", (sheet) => {
    expect(check(sheet, ["Ann Aa"])).toEqual([]);
  });

  test.for([
    ["", "the sheet has no students"],
    ["Name,Mark\n", "the sheet has no students"],
    ["Name\nAnn Aa", 'no column is for marks. Add one, or name one with --column. The sheet has "Name"'],
    ["Name,Age\nAnn Aa,19", 'The marks could go in "Age"'],
    ["Name,Week 1,Week 2\nAnn Aa,4,", 'could go in "Week 1" and "Week 2"'],
    ["A,B\n1,\n2,", "no column says who a row is about"],
  ])("%j is refused", ([sheet, message]) => {
    expect(() => fill(sheet, [])).toThrow(message);
  });
});
