import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { damaged } from "../../testing/values.ts";
import { recognise, rosterOfDownload } from "./download.ts";

const itemsOf = (files) =>
  Object.entries(files).map(([name, text]) => ({
    name,
    bytes: text.length,
    read: async () => Buffer.from(text),
  }));

/** Each student with their id and their files, as `name=text`. */
async function classIn(files) {
  const download = await recognise(itemsOf(files), ["sums"]);
  if (!download) return undefined;
  const { students, warnings } = rosterOfDownload(download);
  const lines = [];
  for (const { name, person, read, isLate } of students) {
    const { files: own = [], code } = await read().catch(({ reason }) => ({ code: reason }));
    lines.push(
      [
        name,
        person.id ?? person.userName ?? "-",
        ...(isLate ? ["late"] : []),
        code ?? own.map((file) => `${file.name}=${file.text}`).join(" "),
      ].join(" | "),
    );
  }
  return { system: download.system, lines, warnings };
}

const DOWNLOADS = {
  moodle: [
    {
      "Ann Aa_101_assignsubmission_file/src/a_1_b.ts": "1",
      "Ann Aa_102_assignsubmission_file_/a.ts": "2",
      "Zoe\u0308 Bb_103_assignsubmission_file_my_work.ts": "3",
      "Cy Cc_104_assignsubmission_onlinetext/onlinetext.html": "",
    },
    [
      "Ann Aa (101) | 101 | src/a_1_b.ts=1",
      "Ann Aa (102) | 102 | a.ts=2",
      "Cy Cc | 104 | no-source",
      "Zoë Bb | 103 | my_work.ts=3",
    ],
  ],
  canvas: [
    {
      "aaann_101_9001_1_2_a.ts": "1",
      "bbbo_LATE_102_9002_index-2.ts": "import './lib'; import './week-1'",
      "bbbo_102_9003_lib-1.ts": "2",
      "bbbo_102_9004_week-1.ts": "3",
      "LATE_anon_x7Kp2_9005_a.ts": "4",
      "cccy_103_text.html": "",
    },
    [
      "aaann | 101 | 1_2_a.ts=1",
      "anon_x7Kp2 | - | late | a.ts=4",
      "bbbo | 102 | late | index.ts=import './lib'; import './week-1' lib.ts=2 week-1.ts=3",
      "cccy | 103 | no-source",
    ],
  ],
  brightspace: [
    {
      "index.html": "",
      "501-77 - Ann Aa - Oct 2, 2025 1203 PM/a.ts": "last",
      "501-77 - Ann Aa - Oct 2, 2025 12_30 AM/a.ts": "1",
      "501-77 - Ann Aa - Sep 30, 2025 11:59\u202fPM/b.ts": "2",
      "502-77 - Bo Bb - Cc - 3 mei 2025 0905 - a.ts": "last",
      "502-77 - Bo Bb - Cc - 20 maart 2025 1405 - a.ts": "3",
      "503-77 - Cy Cc - 1 lokakuuta 2025 0905/a.ts": "4",
      "503-77 - Cy Cc - 2 syyskuuta 2025 0905/a.ts": "5",
    },
    [
      "Ann Aa | 501 | a.ts=last",
      "Bo Bb - Cc | 502 | a.ts=last",
      expect.stringMatching(/^Cy Cc \| 503 \| the dates .* cannot be read/),
    ],
  ],
  blackboard: [
    {
      "Week_1_a_aa_attempt_2025-10-02-09-00-00_a_b.ts": "last",
      "Week_1_a_aa_attempt_2025-10-02-09-00-00.txt": "Name: Ann Aa (a_aa)\r\nAssignment: Week 1",
      "Week_1_a_aa_attempt_2025-09-30-23-00-00_old.ts": "1",
      "Week_1_a_bb_attempt_2025-10-01-09-00-00_a.ts": "2",
    },
    ["Ann Aa | a_aa | a_b.ts=last", "a_bb | a_bb | a.ts=2"],
  ],
  dodona: [
    {
      "week-1/sums/Ann Aa/99.ts": "1",
      "week-1/sums/Ann Aa/100.ts": "last",
      "week-1/sums/Ann Aa-1/7.ts": "2",
      "week-1/loops/Ann Aa/8.ts": "3",
    },
    [
      expect.stringMatching(/^Ann Aa \| - \| (week-1\/)?loops.ts=3 (week-1\/)?sums.ts=last$/),
      expect.stringMatching(/^Ann Aa-1 \| - \| (week-1\/)?sums.ts=2$/),
    ],
  ],
};

describe.for(Object.keys(DOWNLOADS))("a download from %s", (system) => {
  const [files, lines] = DOWNLOADS[system];

  test("gives each person their last attempt", async () => {
    expect(await classIn(files)).toEqual({ system, lines, warnings: [] });
  });

  test("is the same in a folder of its own", async () => {
    const wrapped = Object.fromEntries(
      Object.entries(files).map(([name, text]) => [`My download/${name}`, text]),
    );
    expect(await classIn(wrapped)).toEqual({ system, lines, warnings: [] });
  });

  test("gives every student a name of their own, however its paths are damaged", async () => {
    const names = fc.tuple(
      ...Object.keys(files).map((name) =>
        fc.oneof(fc.constant(name), damaged(name, [..."_-/ 1.A", " - ", "LATE_"])),
      ),
    );
    await fc.assert(
      fc.asyncProperty(names, async (paths) => {
        const found = await recognise(itemsOf(Object.fromEntries(paths.map((name) => [name, ""]))), ["sums"]);
        const labels = found ? rosterOfDownload(found).students.map(({ name }) => name.toLowerCase()) : [];
        expect(new Set(labels).size).toBe(labels.length);
      }),
    );
  });
});

test("Dodona's info.csv says whose each file is", async () => {
  const info =
    "filename,id,username,full_name\nAnn Aa/sums.ts,7,ann,Ann Aa\nAnn Aa-1/sums.ts,8,ann2,Ann Aa\n";
  const { lines } = await classIn({ "info.csv": info, "Ann Aa/sums.ts": "1", "Ann Aa-1/sums.ts": "2" });
  expect(lines).toEqual(["Ann Aa (7) | 7 | sums.ts=1", "Ann Aa (8) | 8 | sums.ts=2"]);
});

test("a stray file, and a last attempt without code, are reported", async () => {
  const { warnings } = await classIn({
    "W_ann_attempt_2025-10-01-09-00-00_a.ts": "",
    "W_ann_attempt_2025-10-02-09-00-00_a.pdf": "",
    "notes.txt": "",
  });
  expect(warnings).toEqual([
    expect.stringMatching(/^notes\.txt is not graded/),
    expect.stringMatching(/last attempt of ann holds no code/),
  ]);
});

test.for([
  [["lab_1_2_ann.ts", "lab_1_2_bo.ts"]],
  [["ann_2025_10_sums.ts", "bo_2025_10_sums.ts"]],
  [["ann/My Code.ts", "bo/My Code.ts"]],
  [["class/ann/1.ts", "class/ann/2.ts", "class/bo/1.ts"]],
  [["sums/101.ts", "sums/102.ts"]],
])("%j is no download", async ([names]) => {
  expect(await classIn(Object.fromEntries(names.map((name) => [name, ""])))).toBeUndefined();
});

test("an info.csv that is too large is refused before it is unpacked", async () => {
  const info = { name: "info.csv", bytes: 2 ** 32, read: () => expect.unreachable() };
  await expect(recognise([info], [])).rejects.toThrow("info.csv: the sheet is larger than 8 MB");
});

test("Canvas files far past the limits are not all unpacked", async () => {
  let unpacked = 0;
  const items = Array.from({ length: 200 }, (_, index) => ({
    name: `ann_1_${index}_f${index}-1.ts`,
    bytes: 900_000,
    read: async () => (unpacked++, Buffer.alloc(900_000, " ")),
  }));
  const [ann] = rosterOfDownload(await recognise(items, [])).students;
  expect([(await ann.read()).code, unpacked]).toEqual(["too-large", 5]);
});

test("Blackboard's receipt gives the whole name of a group", async () => {
  const { lines } = await classIn({
    "Lab_Team_1_attempt_2025-10-01-09-00-00.txt": "Name: Team_1\nAssignment: Lab",
    "Lab_Team_1_attempt_2025-10-01-09-00-00_a.ts": "1",
    "Lab_Team_2_attempt_2025-10-01-09-00-00_a.ts": "2",
  });
  expect(lines).toEqual(["Team_1 | Team_1 | a.ts=1", "Team_2 | Team_2 | a.ts=2"]);
});
