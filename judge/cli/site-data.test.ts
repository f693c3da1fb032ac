import { expect, onTestFinished, test } from "vitest";
import { judge } from "../testing/command.ts";
import { folderWith } from "../testing/folders.ts";
import { Client, TRIPLE_PLAN, TestSite, exercise } from "../testing/site.ts";

test("judge user gives each person their courses and roles, also before the first start", async () => {
  const site = new TestSite(folderWith({ ...exercise("triple"), "other/f/testplan.yaml": TRIPLE_PLAN }));
  site.database = "";
  const refusal = (...flags) => judge(["user", "zoe", ...site.place, ...flags]);
  const [teacher, early] = [await site.account("Teacher"), await site.account("early")];
  expect(await refusal("--course", "other")).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining("Start judge serve first"),
  });
  onTestFinished(async () => void (await site.stop()));
  await site.start([site.folder.path("other")]);

  const rolesOf = async ({ token }) =>
    (await new Client(site, { authorization: `Bearer ${token}` }).send("/api/courses"))
      .json()
      .map(({ id, role }) => `${id} ${role}`);
  expect(await rolesOf(teacher)).toEqual(["course teacher", "other teacher"]);
  expect(await rolesOf(early)).toEqual(["course student"]);
  for (const [call, roles] of [
    ["ann --course other", ["other student"]],
    ["ann", ["other student"]],
    ["ann --course course", ["course student", "other student"]],
    ["bo --staff --course other", ["other teacher"]],
    ["bo --course other", ["other teacher"]],
    ["early --staff", ["course teacher", "other teacher"]],
  ])
    expect(await rolesOf(await site.account(...call.split(" "))), call).toEqual(roles);
  expect(await refusal("--course", "absent")).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining('no course "absent". It has: '),
  });
});
