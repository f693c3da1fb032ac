import fc from "fast-check";
import { expect, test } from "vitest";
import { fill, fillTemplate } from "../../testing/sheets.ts";

const from = (system) => (name, id, more) => ({ system, name, id, ...more });
const [moodle, canvas, brightspace, dodona, site] = [
  "moodle",
  "canvas",
  "brightspace",
  "dodona",
  undefined,
].map(from);
const blackboard = (userName, name = userName) => ({ system: "blackboard", name, userName });

const NAMES = "Name,Mark\n";
const PARTS = "First name,Last name,Mark\n";
const IDS = "ID,Name,Mark\n";
const MOODLE = "Identifier,Full name,Grade\n";
const CANVAS = "Student,ID,SIS Login ID,Section,Lab (5)\n";
const BRIGHTSPACE = "OrgDefinedId,Last Name,First Name,Lab Points Grade,End-of-Line Indicator\n";
const BLACKBOARD = "Last Name,First Name,Username,Student ID,Lab [Total Pts: 10] |5\n";

// The first person's mark is 1, and the second's 2.
const SURE = {
  "either Unicode form and any case": [`${NAMES}ZOË STRAUSS,{1}`, ["Zoe\u0308 Strauß"]],
  "Last, First": [`${NAMES}"de Aa, Ann",{1}\nBo Bb,{2}`, ["Ann de Aa", "Bb, Bo"]],
  "a folder's punctuation": [`${NAMES}Ann-Marie O’Aa,{1}`, ["oaa_ann_marie"]],
  "a Dutch infix": ["Voornaam,Tussenvoegsel,Achternaam,Cijfer\nAnn,van de,Aa,{1}", ["Ann van de Aa"]],
  "Canvas's squashed names": [
    `${PARTS}Ann Marie,Aa,{2}\nAnn,Marie Aa,{1}`,
    [canvas("marieaaann", "7"), canvas("aaannmarie", "8")],
  ],
  "names that a comma splits": [
    `${PARTS}Ann Marie,Aa,{2}\nAnn,Marie Aa,{1}`,
    ["Marie Aa, Ann", "Aa, Ann Marie"],
  ],
  "accents, with both on both sides": [`${NAMES}Zoe Bb,{2}\nZoë Bb,{1}`, ["Zoë Bb", "Zoe Bb"]],
  "namesakes with ids": [
    `${MOODLE}Participant 7,Ann Aa,{2}\nParticipant 8,Ann Aa,{1}`,
    [moodle("Ann Aa", "8"), moodle("Ann Aa", "7")],
  ],
  "an id with a name written otherwise": [
    `${MOODLE}Participant 7,Zoë Marie Bb,{1}\nParticipant 8,Chloë Cc,{2}\nParticipant 9,Di Dd,{3}`,
    [moodle("Zoe Bb", "7"), moodle("Chlo?? Cc", "8"), moodle("Group 1-Di Dd", "9")],
  ],
  "a blind download": [`${MOODLE}Participant 7,Ann Aa,{1}`, [moodle("Deelnemer", "7")]],
  "a blind sheet": [`${MOODLE}Participant 7,Participant 7,{1}`, [moodle("Participant", "7")]],
  "a blind copy of a group's work": [`${MOODLE}Participant 7,,{1}`, [moodle("Lab-1-Participant", "7")]],
  "Brightspace's number, which is no OrgDefinedId": [
    `${BRIGHTSPACE}#501,Bb,Bo,{2},#\n#502,Aa,Ann,{1},#`,
    [brightspace("Ann Aa", "501"), brightspace("Bo Bb", "502")],
  ],
  "another system's user names": [
    `${CANVAS}"Aa, Ann",7,aa1,A,{2}\n"Aa, Ann",8,AA2,A,{1}`,
    [blackboard("aa2"), dodona("Ann Aa", "8", { userName: "aa1" })],
  ],
  "a name, where the systems' user names differ": [
    `${BLACKBOARD}Aa,Ann,ann,1,{1}`,
    [dodona("Ann Aa", "1", { userName: "aaa" })],
  ],
  "a user name that is another's student id": [
    `${BLACKBOARD}Aa,Ann,11,22,{2}\nBb,Bo,22,11,{1}`,
    [blackboard("22"), blackboard("11")],
  ],
  "folders named by id, user name or address": [
    "ID,Username,Email,Mark\ns1,a,a@x.example,{1}\ns2,b,b@x.example,{2}\ns3,c,c@x.example,{3}",
    ["S1", "b", "c@x.example"],
  ],
  "the site's ids": [`${IDS}s1,Ann Aa,{2}\ns2,Ann Aa,{1}`, [site("Ann Aa", "s2"), site("s1", "s1")]],
  "ids under the heading Student": ["Student,Mark\ns1,{1}", [site("Ann Aa", "s1")]],
  "ids that a heading says are Canvas's": ["Canvas ID,Mark\n7,{1}", [canvas("aaann", "7")]],
  "dropped zeros": ['ID,Mark\n7,{1}\n"=""008""",{2}', ["007", "008"]],
  "ids that became decimal numbers": ["ID,Mark\n7.0,{1}", ["7"]],
  "zeros that were kept": ["ID,Mark\n7,{2}\n007,{1}", ["007", "7"]],
  "dropped zeros, with names": [
    `${IDS}7,Ann Aa,{2}\n7,Bo Bb,{1}`,
    [site("Bo Bb", "007"), site("Ann Aa", "7")],
  ],
};

test.for(Object.keys(SURE))("sure: %s", (name) => {
  const { text, expected, warnings } = fillTemplate(...SURE[name], { outOf: 10 });
  expect({ text, warnings }).toEqual({ text: expected, warnings: [] });
});

const DOUBTFUL = {
  "a namesake who handed in nothing": [
    `${NAMES}Ann Aa,\nAnn Aa,`,
    ["Ann Aa"],
    'no mark for Ann Aa: they fit more than one row: "Ann Aa" (line 2) and "Ann Aa" (line 3)',
  ],
  "namesakes and one row": [
    `${NAMES}Ann Aa,`,
    [brightspace("Ann Aa", "1"), brightspace("Ann Aa", "2")],
    "someone else",
  ],
  "a name and a user name of one row": ["Name,Username,Mark\nAnn Aa,ann,", ["ann", "Ann Aa"], "someone else"],
  "one row's name and another's user name": [
    "Name,Username,Mark\nAnn,a,\nBo,ann,",
    ["ann"],
    "more than one row",
  ],
  "a middle name on either side": [
    `${PARTS}Ann Marie,Aa,\nAnn,Marie Aa,`,
    ["Ann Marie Aa"],
    "more than one row",
  ],
  "the other split of a name": [`${PARTS}Ann,Marie Aa,`, ["Aa, Ann Marie"], "no row has"],
  "names that squash alike": [`${PARTS}Nan,Aa,\nAn,Aan,`, [canvas("aanan", "7")], "more than one row"],
  "names that mirror each other": [`${NAMES}Aa Bb,\nBb Aa,`, ["Aa Bb", "Bb Aa"], "more than one row"],
  "the same letters with other spaces": [`${NAMES}Anna A,`, ["Ann Aa"], "no row has"],
  "only a first name": [`${NAMES}Ann Aa,`, ["ann"], "no row has"],
  "other accents": [`${NAMES}Zoë Bb,`, ["Zoe Bb"], 'if accents were lost, they could be "Zoë Bb" (line 2)'],
  "a folder that may have lost its accents": [`${NAMES}Zoe Bb,\nZoë Bb,`, ["Zoe Bb"], "accents were lost"],
  "a sheet that may have lost its accents": [`${NAMES}Zoe Bb,`, ["Zoe Bb", "Zoë Bb"], "someone else"],
  "an id with another name": [`${MOODLE}Participant 7,Ann Bb,`, [moodle("Ann Aa", "7")], "another name"],
  "a name, and a blind sheet": [`${MOODLE}Participant 7,Participant 7,`, [moodle("Team A", "7")], "no name"],
  "a group named by its number": [`${MOODLE}Participant 7,Ann Aa,`, [moodle("7", "7")], "another name"],
  "a group named by a picture": [`${MOODLE}Participant 7,Ann Aa,`, [moodle("🚀", "7")], "another name"],
  "a group with a first name": [`${MOODLE}Participant 7,Ann Aa,`, [moodle("Ann", "7")], "another name"],
  "another assignment's worksheet": [`${MOODLE}Participant 9,Ann Aa,`, [moodle("Ann Aa", "7")], "another id"],
  "a Canvas id and name of two rows": [
    `${CANVAS}"Aa, Ann",7,a,A,\n"Bb, Bo",8,b,A,`,
    [canvas("aaann", "8")],
    "another name",
  ],
  "another system's id": [
    `${CANVAS}"Bb, Bo",7,bo,A,`,
    [moodle("Ann Aa", "7"), site("7", "7"), "7"],
    "no row has",
  ],
  "a system's id in a plain sheet": ["ID,Mark\n7,", [canvas("aaann", "7")], "no row has"],
  "a row number for an id": [`${IDS}1,Bo Bb,`, [site("Ann Aa", "1")], "another name"],
  "a namesake from outside the sheet": [
    `${IDS}s1,Bo Bb,{1}\ns2,Ann Aa,`,
    [site("Bo Bb", "s1"), site("Ann Aa", "s3")],
    "another id",
  ],
  "two ids that lost their zeros": ["ID,Mark\n7,", ["007", "7"], "someone else"],
  "other zeros": ["ID,Mark\n07,", ["007"], "no row has"],
  "an id that a spreadsheet rounded": ["ID,Mark\n1.2E+11,", ["120000000000"], "no row has"],
  "one id on two rows": ["ID,Mark\ns1,\ns1,", ["s1"], "more than one row"],
  "anonymous grading in Canvas": [`${CANVAS}"Aa, Ann",12345,a,A,`, [canvas("anon", "12345")], "anonymous"],
  "the name of Canvas's test student": [`${CANVAS}"Student, Test",9,0a,A,`, ["Test Student"], "no row has"],
};

test.for(Object.keys(DOUBTFUL))("doubt: %s", (name) => {
  const [sheet, people, warning] = DOUBTFUL[name];
  const { text, expected, warnings } = fillTemplate(sheet, people);
  expect(text).toBe(expected);
  expect(warnings[0]).toContain(warning);
});

test("Canvas's id counts after a change of name, with a warning that it may be a group's", () => {
  const { text, expected, warnings } = fillTemplate(
    `${CANVAS}"Bb, Ann",7,ann,A,{1}`,
    [canvas("aaann", "7")],
    { outOf: 10 },
  );
  expect([text, warnings]).toEqual([expected, [expect.stringContaining('the work of "Bb, Ann" alone')]]);
});

test("whoever is on one side only is named", () => {
  expect(fill(`${NAMES}Ann Aa,\nBo\x1b Bb,`, ["Cy Cc"]).warnings).toEqual([
    "s.csv: no mark for Cy Cc: no row has their id or name",
    's.csv: no work was found for "Ann Aa" (line 2) and "Bo\\u001b Bb" (line 3). Their cells stay as they were',
  ]);
});

test("in a class of look-alikes, a mark never lands on another's row, and none goes missing unnamed", () => {
  const student = fc.record({
    first: fc.constantFrom("Ann", "Ann Marie", "Aa", "Zoë", "Zoe", "Nan", "An"),
    last: fc.constantFrom("Aa", "Marie Aa", "Ann", "Aan"),
    handsIn: fc.boolean(),
  });
  // Every kind of id has the same numbers, each given to someone else.
  const sheets = [
    [NAMES, ({ first, last }) => `${last} ${first},`],
    [PARTS, ({ first, last }) => `${first},${last},`],
    [IDS, ({ first, last, id }) => `${id(0)},${first} ${last},`],
    [MOODLE, ({ first, last, id }) => `Participant ${id(1)},${first} ${last},`],
    [CANVAS, ({ first, last, id }) => `"${last}, ${first}",${id(2)},u${id(3)},A,`],
    [BLACKBOARD, ({ first, last, id }) => `${last},${first},u${id(3)},${id(0)},`],
  ];
  const downloads = [
    ({ first, last }) => ({ name: `${first} ${last}`.normalize("NFD") }),
    ({ first, last }) => ({ name: `${last}_${first}`.replace("ë", "e") }),
    ({ first, last, id }) => site(`${first} ${last}`, `00${id(0)}`),
    ({ first, last, id }) => moodle(`${first} ${last}`, id(1)),
    ({ first, last, id }) => canvas(`${last}${first}`.replaceAll(" ", "").toLowerCase(), id(2)),
    ({ first, last, id }) => brightspace(`${first} ${last}`, id(4)),
    ({ id }) => blackboard(`u${id(3)}`),
  ];
  let placed = 0;
  const group = fc.array(student, { minLength: 1, maxLength: 8 });
  fc.assert(
    fc.property(
      group,
      fc.constantFrom(...sheets),
      fc.constantFrom(...downloads),
      (drawn, [header, rowOf], personOf) => {
        const students = drawn.map((own, at) => ({
          ...own,
          earned: at + 1,
          id: (kind) => String(1 + ((at + kind) % drawn.length)),
        }));
        const people = students
          .filter((own) => own.handsIn)
          .map((own) => ({ ...personOf(own), earned: own.earned }));
        const { text, filled, warnings } = fill(header + students.map(rowOf).join("\n"), people);
        const marks = text
          .split("\n")
          .slice(1)
          .map((row) => row.split(",").at(-1));
        marks.forEach((mark, at) => expect(["", String(at + 1)]).toContain(mark));
        expect(marks.filter(Boolean)).toHaveLength(filled);
        expect(warnings.filter((warning) => warning.includes("no mark for"))).toHaveLength(
          people.length - filled,
        );
        placed += filled;
      },
    ),
  );
  expect(placed).toBeGreaterThan(100);
});
