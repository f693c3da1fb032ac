import fs from "node:fs";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { inventedCode } from "../bench/invented.ts";
import { readClassSheet } from "../gradebook/sheets/class-sheet.ts";
import { readSheet, textAt } from "../gradebook/sheets/sheet.ts";
import { openZip } from "../hand-in/zip.ts";
import { judge, planOf, returns } from "../testing/command.ts";
import { folderWith } from "../testing/folders.ts";
import { zipOf } from "../testing/zip.ts";
import { filledIn } from "./class-files.ts";
import { recognise, rosterOfDownload } from "./downloads/download.ts";
import { withGroups } from "./groups.ts";

function marksIn(bytes, heading) {
  const { header, rows } = readSheet(bytes, "s.csv");
  const index = header.cells.findIndex(({ text }) => text === heading);
  return rows.map((row) => textAt(row, index) || "-").join(" ");
}

/** The first path earns 1, the second 2, and so on. Gives the mark of each row. */
async function place(text, paths) {
  const file = { file: "s.csv", bytes: Buffer.from(text) };
  const sheet = readClassSheet(file);
  const items = paths.map((name, at) => ({ name, bytes: 1, read: async () => Buffer.from(`${at + 1}`) }));
  const { students } = withGroups(rosterOfDownload(await recognise(items, [], sheet)), sheet);
  const marked = [];
  for (const student of students) {
    const total = { earned: Number((await student.read()).files[0].text), possible: 9 };
    const members = student.members?.map((member) => ({ member, name: member.name, total }));
    marked.push({ student, name: student.name, total, members });
  }
  const { bytes, column, warnings } = filledIn({ sheet: file, outOf: 9 }, marked, { title: "" });
  return { marks: marksIn(bytes, column), warnings: warnings.join("\n") };
}

const PEOPLE = ["Ann Aa", "Bo Bb", "Cy Cc", "Di Dd"];
const rowsOf = (heading, groups, line) =>
  [heading, ...groups.map((group, at) => line(group, at + 1, PEOPLE[at]))].join("\n");
const named = (...groups) =>
  rowsOf(
    "Identifier,Full name,Status,Group,Grade,Maximum Grade",
    groups,
    (group, id, name) => `Participant ${id},${name},Submitted,${group},,9.00`,
  );
const blind = (...groups) =>
  rowsOf("Identifier,Group,Grade,Maximum Grade", groups, (group, id) => `Participant ${id},${group},,9.00`);
const estonian = (...groups) =>
  rowsOf(
    "Tunnus,Olek,Rühm,Hindaja,Hinne,Maksimum",
    groups,
    (group, id) => `Osaleja ${id},Esitatud,${group},Eva Ee,,9.00`,
  );
const canvas = (...groups) =>
  rowsOf(
    "Student,ID,SIS Login ID,Group,Lab (5)",
    groups,
    (group, id, name) => `${name},${id},u${id},${group},`,
  );
const own = (...groups) =>
  rowsOf("Name,Username,Team,Mark", groups, (group, id, name) => `${name},u${id},${group},`);
const withoutGroups = (text) => text.replace(",Group,", ",Room,").replace(/Team [AB]/g, "");
const folders = (...names) => names.map((name) => `${name}_assignsubmission_file/a.ts`);
const TEAMS = ["Team B", "Team A", "Team A"];

test.for([
  ["numbers that participants have too", named(...TEAMS), folders("Team A_1", "Team B_2"), "2 1 1"],
  ["blind marking", blind(...TEAMS), folders("Team A_1", "Team B_2"), "2 1 1"],
  ["another language", estonian(...TEAMS), folders("Team A_1", "Team B_2"), "2 1 1"],
  [
    "no folders, and the default group",
    named("Team A", "Default group", "Default group"),
    ["Team A_2_assignsubmission_file_a.ts", "Default group_assignsubmission_file_a.ts"],
    "1 2 2",
  ],
  ["a student in no group", named("Not a member of any group", "", "Team A"), folders("Team A_1"), "- - 1"],
  [
    "names that Moodle cleans",
    named("R&D", "a_b", "C/D: e"),
    folders("Ramp;D_2", "a b_3", "CD e_1"),
    "1 2 3",
  ],
  ["numbers for names", blind("11", "1.1", "2", "1"), folders("1.1_1", "2_2", "1_3"), "- 1 2 3"],
  ["a name of someone outside it", named("Team B", "Ann Aa"), folders("Ann Aa_1", "Team B_2"), "2 1"],
  ["a name of someone in it", named("Ann Aa", "Ann Aa"), folders("Ann Aa_1"), "1 1"],
  ["a name that starts with another's", named("Lab", "Lab-2"), folders("Lab-2_1", "Lab_2"), "2 1"],
  ["a copy for each member", named(...TEAMS), folders("Team B-Ann Aa_1", "Team A-Bo Bb_2"), "1 2 -"],
  ["blind copies", estonian(...TEAMS), folders("Team B-Osaleja_1", "Team A-Osaleja_3"), "1 - 2"],
  ["no group work at all", named("Ann Aa", "Ann Aa", "Ann Aa"), folders("Ann Aa_1", "Bo Bb_2"), "1 2 -"],
  ["Canvas", canvas("team_2", "team_1", "team_1"), ["team_1_2_901_a.ts", "team_2_1_902_a.ts"], "2 1 1"],
  [
    "Canvas, and someone alone",
    canvas("", "Team 1", "Team 1"),
    ["team1_3_9_a.ts", "aaann_1_8_a.ts"],
    "2 1 1",
  ],
  [
    "Brightspace, where another member uploads again",
    own(...TEAMS),
    ["5-7 - Team A - Bo Bb - Oct 1, 2025 903 AM/a.ts", "5-7 - Team A - Cy Cc - Oct 2, 2025 903 AM/a.ts"],
    "- 2 2",
  ],
  [
    "Blackboard",
    own(...TEAMS),
    ["Lab_Team A_attempt_2025-10-01-09-00-00_a.ts", "Lab_Team B_attempt_2025-10-01-09-00-00_a.ts"],
    "2 1 1",
  ],
])("each member gets their group's mark: %s", async ([, sheet, paths, marks]) => {
  expect((await place(sheet, paths)).marks).toBe(marks);
});

test.for([
  ["no column of groups", withoutGroups(named(...TEAMS)), folders("Team A_1"), "- - -", 'column "Group"'],
  ["no groups and no names", withoutGroups(blind(...TEAMS)), folders("Team A_1"), "- - -", "has no name"],
  [
    "no groups, and a default group",
    withoutGroups(named(...TEAMS)),
    folders("Ann Aa_1", "Default group"),
    "- - -",
    "this is group work",
  ],
  ["an unknown group", named(...TEAMS), folders("Ann Aa Fans_4", "Team A_2"), "- 2 2", "no row is in this"],
  ["two groups with one folder name", named("a_b", "a b"), folders("a b_1"), "- -", "fits the groups"],
  ["two folders for one group", named(...TEAMS), folders("Team A_1", "Team A_2"), "- - -", "another hand-in"],
  ["a group or a person", named("Team B", "Ann Aa"), folders("Ann Aa_1"), "- -", "fits both"],
  ["an uploader who left", canvas(...TEAMS), ["teama_1_9_a.ts"], "- - -", "is not in the group"],
  ["Canvas without groups", canvas("", ""), ["team_1_2_901_a.ts"], "- 1", 'the work of "Bo Bb" alone'],
])("in doubt the cell stays, with a warning: %s", async ([, sheet, paths, marks, warning]) => {
  expect(await place(sheet, paths)).toEqual({ marks, warnings: expect.stringContaining(warning) });
});

test("whatever Moodle's groups are called and numbered, nobody gets another group's mark", async () => {
  const names = fc.shuffledSubarray(["Team A", "Team A-1", "1", "2", "Ann", "Bo Bb", "🚀"], { minLength: 3 });
  const numbers = fc.shuffledSubarray([1, 2, 3, 4], { minLength: 4 });
  const groupOfEach = fc.array(fc.nat(2), { minLength: 4, maxLength: 4 });
  await fc.assert(
    fc.asyncProperty(
      names,
      numbers,
      groupOfEach,
      fc.constantFrom(named, blind),
      async (name, id, of, sheet) => {
        // The third group hands in nothing.
        const paths = folders(`${name[0]}_${id[0]}`, `${name[1]}_${id[1]}`);
        fc.pre(of.includes(0) && of.includes(1));
        const { marks } = await place(sheet(...of.map((group) => name[group])), paths);
        expect(marks).toBe(of.map((group) => ["1", "2", "-"][group]).join(" "));
      },
    ),
  );
});

describe("the command", () => {
  const RIGHT = "export const next = (n: number) => n + 1;\n";
  const HALF = "export const next = () => 1;\n";

  async function school(download, files) {
    const plan = JSON.stringify(planOf([returns("next(0)", 1), returns("next(1)", 2)]));
    const folder = folderWith({ "next/testplan.yaml": plan, "all.zip": await zipOf(download), ...files });
    const batch = (...args) =>
      judge(["batch", "next", "all.zip", "--out", "out", ...args], { cwd: folder.root });
    const marks = () => marksIn(fs.readFileSync(folder.path("out/gradebook.csv")), "Grade");
    return { folder, batch, marks };
  }

  test("adjusts a group and one member, keeps the shards' results, and gives no page to an outsider", async () => {
    const [a, b, rest] = folders("Team A_77", "Team B_2", "Default group");
    const { folder, batch, marks } = await school(
      { [a]: HALF, [b]: RIGHT, [rest]: HALF },
      {
        "sheet.csv": named(...TEAMS, "Default group"),
        "out/adjustments.csv": "student,points,comment\nTeam A,1.5,For all\nCy Cc,0,For Cy\n2,0,\n77,0,\n",
      },
    );
    for (const shard of ["1/2", "2/2"]) await batch("--shard", shard);
    const written = () => fs.statSync(folder.path("out/reports/Team A.json")).mtimeMs;
    const before = written();
    const { stderr } = await batch("--gradebook", "sheet.csv");
    expect([marks(), written()]).toEqual(["9 6.75 0 4.5", before]);
    expect(stderr).toMatch(/"2" fits "Team B" and "Bo Bb"[^]*no student "77"/);
    expect(folder.read("out/grades.csv").trimEnd().split("\r\n").slice(1)).toEqual([
      "Di Dd,wrong,1,2,50,1,4,,Default group",
      "Bo Bb,wrong,1.5,2,75,1,2,,Team A",
      "Cy Cc,wrong,0,2,0,1,3,,Team A",
      "Ann Aa,correct,2,2,100,2,1,,Team B",
    ]);
    expect(folder.read("out/feedback/members/Cy Cc.html")).toMatch(/For all[^]*For Cy/);
    const { items } = await openZip(fs.readFileSync(folder.path("out/feedback.zip")), 10);
    expect(items.map(({ name }) => name)).toEqual(["Team A_77_assignsubmission_file/feedback.html"]);
    expect(String(await items[0].read()).match(/For (all|Cy)/g)).toEqual(["For all"]);
    expect(stderr).toMatch(/no page for Default group[^]*no page for Team B/);

    fs.rmSync(folder.path("out/adjustments.csv"));
    expect((await batch("--gradebook", "sheet.csv")).stdout).toContain("Cy Cc: 0/2 → 1/2");
    expect(folder.list("out/feedback/members")).toEqual([]);
  });

  test("does not take a person's name for the group that is called after them", async () => {
    const [a, b] = folders("Ann Aa_7", "Team B_8");
    const { batch, marks } = await school(
      { [a]: HALF, [b]: HALF },
      {
        "sheet.csv": named("Ann Aa", "Ann Aa", "Team B"),
        "out/adjustments.csv": "student,points\nAnn Aa,0\nAnn Aa (1),2\n",
      },
    );
    const { stderr } = await batch("--gradebook", "sheet.csv");
    expect([marks(), stderr]).toEqual(["9 4.5 4.5", expect.stringContaining('fits "Ann Aa (group)" and')]);
  });

  test("compares and adjusts the members' copies of an older Moodle as one group", async () => {
    const people = ["Lab-1-Ann Aa_1", "Lab-1-Bo Bb_2", "Lab-2-Cy Cc_3"];
    const { folder, batch, marks } = await school(
      Object.fromEntries(
        people.map((who) => [`${who}_assignsubmission_file_/a.ts`, RIGHT + inventedCode(1, 40)]),
      ),
      {
        "sheet.csv": named("Lab-1", "Lab-1", "Lab-2"),
        "out/adjustments.csv": "student,points\nLab-1,1\nLab-2,0\nBo Bb,2\n",
      },
    );
    for (const flags of [[], ["--gradebook", "sheet.csv"]]) {
      await batch("--similarity", ...flags);
      expect(folder.read("out/similarity.csv").trimEnd().split("\r\n").slice(1)).toEqual([
        expect.stringContaining("Lab-1-Ann Aa,Lab-2-Cy Cc"),
      ]);
    }
    expect(marks()).toBe("4.5 9 0");
  });
});
