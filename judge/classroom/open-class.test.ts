import fc from "fast-check";
import { expect, test } from "vitest";
import { Grader } from "../engine/grader.ts";
import { folderWith } from "../testing/folders.ts";
import { mutated, unlessRefused } from "../testing/mutations.ts";
import { zipOf } from "../testing/zip.ts";
import { readAssignment } from "./assignment.ts";
import { feedbackZip } from "./feedback-zip.ts";
import { openClass } from "./open-class.ts";
import { ResultsFolder, pageOf } from "./results.ts";

const DOWNLOADS = {
  moodle: { "Ann Aa_101_assignsubmission_file/a.ts": "", "Bo Bb_102_assignsubmission_file_a.ts": "" },
  canvas: { "aaann_101_9001_index-1.ts": "import './lib'", "bbbo_LATE_102_9002_lib-2.ts": "" },
  brightspace: {
    "501-77 - Ann Aa - Oct 2, 2025 1203 PM/a.ts": "",
    "502-77 - Bo Bb - 2025-05-03 0905 - a.ts": "",
  },
  blackboard: {
    "Sums_ann_attempt_2025-10-02-09-00-00.txt": "Name: Ann Aa (ann)\nAssignment: Sums\n",
    "Sums_ann_attempt_2025-10-02-09-00-00_a.ts": "",
    "Sums_bo_attempt_2025-10-01-09-00-00_a.ts": "",
  },
  dodona: {
    "info.csv":
      "filename,id,full_name,created_at\nAnn Aa/sums.ts,7,Ann Aa,2025-10-02 09:00:00 +0200\nBo Bb/sums.ts,8,Bo Bb,2025-10-03T10:00:00\n",
    "Ann Aa/sums.ts": "",
    "Bo Bb/sums.ts": "",
  },
  "no system": { "class/ann/a.ts": "", "class/bo.ts": "" },
};

const open = async (files, folder = folderWith()) =>
  openClass(folder.write({ "class.zip": await zipOf(files) }).path("class.zip"), {
    lms: true,
    others: [],
    exerciseNames: ["sums"],
  });

test.for(Object.keys(DOWNLOADS))("each student in a mutated zip from %s can get results", async (system) => {
  const folder = folderWith({
    "course/course.yaml": "series: [{ deadline: 2025-10-02, exercises: [sums] }]",
    "course/sums/testplan.yaml": "- { tab: t, testcases: [{ expression: f(), return: 1 }] }",
  });
  const assignment = await readAssignment(folder.path("course"), [], "en", new Grader());
  const results = new ResultsFolder(folder.path("out"));
  const sound = await open(DOWNLOADS[system]);
  sound.close();
  expect([sound.students.length, sound.warnings]).toEqual([2, []]);

  const maybe = (text) =>
    text ? fc.oneof(fc.constant(text), mutated(text, ["../", "_", " - ", "99"])) : fc.constant("");
  const isName = (name) => name.length > 3;
  const entries = Object.entries(DOWNLOADS[system]).map(([name, text]) =>
    fc.tuple(maybe(name).filter(isName), maybe(text)),
  );
  await fc.assert(
    fc.asyncProperty(fc.tuple(...entries), async (files) => {
      const opened = await unlessRefused(/^(.*class\.zip|info\.csv)/, () =>
        open(Object.fromEntries(files), folder),
      );
      if (!opened) return;
      try {
        const pages = opened.students.map(pageOf);
        expect(new Set(pages).size).toBe(pages.length);
        for (const student of opened.students) {
          await unlessRefused(/dates of their attempts/, student.read);
          const time = student.timeOf?.(undefined);
          if (time) assignment.latenessOf(assignment.parts[0], time);
          expect(pageOf(student)).toMatch(/^feedback\/[^/]+\.html$/);
          results.write(pageOf(student), "");
        }
        await feedbackZip(opened.students, results);
      } finally {
        opened.close();
      }
    }),
  );
});

test("a file with an endless path costs only itself", async () => {
  const { students, warnings, close } = await open({ "ann.ts": "", [`${"bo/".repeat(400)}a.ts`]: "" });
  close();
  expect(students.map(({ name }) => name)).toEqual(["ann"]);
  expect(warnings).toEqual([expect.stringMatching(/^bo\/.{97}… is not graded: .* 1000 characters$/)]);
});

test("a Moodle name that starts like a drive still gets its feedback", async () => {
  const { students, close } = await open({
    "Ann_1_assignsubmission_file/a.ts": "",
    "C: Cc_2_assignsubmission_file/a.ts": "",
  });
  close();
  const results = new ResultsFolder(folderWith().root);
  for (const student of students) results.write(pageOf(student), "");
  expect(String(await feedbackZip(students, results))).toContain(
    "C Cc_2_assignsubmission_file/feedback.html",
  );
});
