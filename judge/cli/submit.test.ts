import { expect, test } from "vitest";
import { judge } from "../testing/command.ts";
import { folderWith } from "../testing/folders.ts";
import { COURSE, HALF, RIGHT, TRIPLE_PLAN, siteWith } from "../testing/site.ts";
import { unzipped, zipOf } from "../testing/zip.ts";

const submitTo = (site, { token }, exercise, path, ...flags) =>
  judge(["submit", exercise, path, "--site", site.url, ...flags], { env: { JUDGE_TOKEN: token } });

test("judge submit says that work is late and how many attempts are left, and sends every file as it is", async () => {
  const site = await siteWith();
  const ann = await site.person("ann");
  const half = folderWith({ "half.ts": HALF }).path("half.ts");
  const submit = (...rest) => submitTo(site, ann, ...rest);
  const late = await submit("past", half);
  expect([late.stderr, JSON.parse(late.stdout).status]).toEqual([
    "This attempt came after the deadline, so it earns no points.\n",
    "wrong",
  ]);
  expect((await submit("week 2/twice", half)).stderr).toBe("1 attempt left\n");
  expect((await submit("week 2/twice", half, "--lang", "nl")).stderr).toBe("Nog 0 pogingen\n");
  expect(await submit("week 2/twice", half)).toMatchObject({
    exitCode: 2,
    stdout: "",
    stderr: expect.stringContaining("no attempts left"),
  });

  const files = {
    "mine.ts": Buffer.from(`\ufeff${RIGHT}\r\n`, "utf16le"),
    "notes/één.txt": Buffer.from("caf\xe9\r\n", "latin1"),
    "picture.png": Buffer.from([0x89, 0, 0xff, 0xfe]),
    "empty.md": Buffer.alloc(0),
  };
  const zip = { "work.zip": await zipOf(files) };
  for (const [path, sent] of [
    [folderWith(files).root, files],
    [folderWith(zip).path("work.zip"), zip],
  ]) {
    expect(await submit("triple", path)).toMatchObject({ exitCode: 0, stderr: "" });
    const [, id] = /attempt&quot;:&quot;(\w+)/.exec((await ann.send("/exercises/triple")).text);
    expect(await unzipped((await ann.send(`/api/submissions/${id}/files.zip`)).bytes)).toEqual(sent);
  }
});

test("judge submit finds the one course that has the exercise, or asks which", async () => {
  const other = { "other/triple/testplan.yaml": TRIPLE_PLAN, "other/only/testplan.yaml": TRIPLE_PLAN };
  const site = await siteWith({ ...COURSE, ...other, "right.ts": RIGHT }, (folder) => [folder.path("other")]);
  const staff = await site.person("staff", "--staff");
  const ann = await site.member(staff, { id: "ann" });
  await staff.send("/api/users?course=other", { id: "ann" });
  const submit = (exercise, ...flags) =>
    submitTo(site, ann, exercise, site.folder.path("right.ts"), ...flags);
  for (const [call, exitCode, cause] of [
    [["triple"], 2, /Choose with --course .*: course, other/],
    [["only"], 0, /^$/],
    [["triple", "--course", "other"], 0, /^$/],
    [["only", "--course", "course"], 2, /It has: past, triple, week 2\/twice\n/],
    [["triple", "--course", "absent"], 2, /^--course: .*"absent".*course, other\n/],
    [["onyl"], 2, /It has: past, triple, week 2\/twice, only\n/],
  ])
    expect(await submit(...call), call.join(" ")).toMatchObject({
      exitCode,
      stderr: expect.stringMatching(cause),
    });
  const pointsIn = async (course) =>
    (await ann.send(`/api/marks?exercise=triple&course=${course}`)).json().points;
  expect([await pointsIn("course"), await pointsIn("other")]).toEqual([0, 2]);
});
