import fs from "node:fs";
import { describe, expect, test } from "vitest";
import { openPage } from "../testing/browser.ts";
import { judge, returns } from "../testing/command.ts";
import { folderWith } from "../testing/folders.ts";

const PLAN = {
  config: { timeLimit: 0.5 },
  tabs: [
    { tab: "open", testcases: [{ expression: "f(1)", return: { one: 1 } }] },
    { tab: "closed", hidden: true, weight: 3, testcases: [returns("f(4242)", { one: 4242 })] },
  ],
};
const RIGHT = "export const f = (one: number) => ({ one });";
const AS_ARRAY = "export const f = (one: number) => [one];";

function classOf(students) {
  const entries = Object.entries(students).map(([name, text]) => [`class/${name}`, text]);
  const folder = folderWith({
    "exercise/testplan.yaml": JSON.stringify(PLAN),
    ...Object.fromEntries(entries),
  });
  const batch = (flags = [], env = {}) =>
    judge(["batch", "exercise", "class", "--out", "out", ...flags], { cwd: folder.root, env });
  const written = () =>
    Object.fromEntries(
      folder
        .list("out/reports")
        .map((name) => [name, fs.statSync(folder.path(`out/reports/${name}`)).mtimeMs]),
    );
  return { folder, batch, written };
}

const numbered = (count) =>
  Object.fromEntries(
    Array.from({ length: count }, (_, index) => [`${index}.ts`, index % 3 ? RIGHT : AS_ARRAY]),
  );

describe("judge batch", () => {
  test("gives every student a row, whatever they handed in", async () => {
    const { folder, batch } = classOf({
      "Zoë, B.ts": RIGHT,
      "=1+1.js": "const f = () => ({ one: 1 });",
      "hangs.ts": "for (;;);",
      "binary.ts": Buffer.from([0, 1, 2]),
      "empty/notes.txt": "",
      "twin.ts": RIGHT,
      "twin/index.ts": AS_ARRAY,
      "list.pdf": "",
    });
    const { exitCode, stderr } = await batch();
    expect(exitCode).toBe(0);
    expect(stderr).toMatch(/twin and twin.ts have one name[^]*list.pdf is not graded/);
    expect(folder.read("out/grades.csv").split("\r\n")).toEqual([
      "\ufeffstudent,status,earned,possible,percentage,open,closed",
      "'=1+1,wrong,1,4,25,1,0",
      '"Zoë, B",correct,4,4,100,1,3',
      "binary,compilation error,0,4,0,0,0",
      "empty,compilation error,0,4,0,0,0",
      "hangs,time limit exceeded,0,4,0,0,0",
      "twin,wrong,0,4,0,0,0",
      "twin.ts,correct,4,4,100,1,3",
      "",
    ]);
    expect(folder.read("out/reports/twin.json")).toContain("4242");
    expect(folder.read("out/feedback/twin.html")).not.toContain("4242");
  });

  test("gives each student the report that grading them alone gives", async () => {
    const students = {
      "a.ts": `${RIGHT}\nconst typo: string = shared;`,
      "b.ts": `${RIGHT}\ndeclare global { var shared: string }`,
      "c.ts": `${RIGHT}\nconst shared = [].extra;`,
      "d.ts": `${RIGHT}\ninterface Array<T> { extra: T }`,
      "e.ts": `${RIGHT}\nfunction g(a?: number, b: number) {}`,
      "f.ts": `${RIGHT}\nconst size: string = process.argv.length;`,
      "g.ts": `${RIGHT}\nexport as namespace shared;`,
      "h.ts": `import "node:fs" assert { type: "json" };\n${RIGHT}`,
      "i\\.ts": `${RIGHT}\nconst own: string = 1;`,
    };
    const { folder, batch } = classOf(students);
    await batch();
    for (const name of Object.keys(students)) {
      const alone = await judge(["grade", "exercise", `class/${name}`, "--staff"], { cwd: folder.root });
      expect(folder.read(`out/reports/${name.slice(0, -3)}.json`)).toBe(alone.stdout);
      if (/^[acfi]/.test(name)) expect(alone.stdout.match(/"warning"/g)).toHaveLength(1);
    }
  });

  test("checks each student's own text, where their files have one name", async () => {
    const texts = ["const a: string = 1;", "", "\nconst a: string = 1;"];
    const { folder, batch } = classOf(
      Object.fromEntries(texts.map((text, index) => [`${index}/index.ts`, `${text}\n${RIGHT}`])),
    );
    await batch(["--jobs", "1"]);
    const linesOf = (index) =>
      JSON.parse(folder.read(`out/reports/${index}.json`)).annotations.map(({ line }) => line);
    expect([0, 1, 2].map(linesOf)).toEqual([[1], [], [2]]);
  });

  test("takes names as they come, and no results for a student", async () => {
    const { folder } = classOf({ "Smith, J.D.ts": RIGHT, "Roe, A.d.ts": RIGHT });
    if (process.platform === "linux") {
      const inLatin1 = Buffer.concat([
        Buffer.from(folder.path("class/zoe/")),
        Buffer.from("r\xe9ponse", "latin1"),
      ]);
      fs.mkdirSync(inLatin1, { recursive: true });
      fs.writeFileSync(Buffer.concat([inLatin1, Buffer.from("/mine.ts")]), RIGHT);
    } else folder.write({ "class/zoe/mine.ts": RIGHT });
    fs.symlinkSync(folder.path("class"), folder.path("link"));
    for (const out of ["class/marks/first", "link/marks/second", "link/again"]) {
      expect((await judge(["batch", "exercise", "class", "--out", out], { cwd: folder.root })).exitCode).toBe(
        0,
      );
      expect(folder.read(`${out}/grades.csv`).match(/^.*?(?=,correct)|.*error.*/gm)).toEqual([
        '"Roe, A.d"',
        '"Smith, J.D"',
        "zoe",
      ]);
    }
  });

  test("grades again only what changed", async () => {
    const { folder, batch, written } = classOf(numbered(3));
    const regradedAfter = async (change) => {
      const before = written();
      folder.write(change);
      await batch();
      return Object.keys(before).filter((name) => written()[name] !== before[name]);
    };
    await batch();
    expect(await regradedAfter({})).toEqual([]);
    expect(await regradedAfter({ "class/0.ts": RIGHT })).toEqual(["0.json"]);
    expect(await regradedAfter({ "out/reports/1.json": "{" })).toEqual(["1.json"]);
    expect(await regradedAfter({ "exercise/workdir/data": "" })).toHaveLength(3);
  });

  test("ends with the same grades after a kill, and from shards", async () => {
    const [whole, killed, sharded] = [0, 1, 2].map(() => classOf(numbered(30)));
    await whole.batch();

    const running = killed.batch(["--jobs", "1"]);
    await expect
      .poll(() => killed.folder.list("out/receipts").length, { timeout: 60_000, interval: 5 })
      .toBeGreaterThan(2);
    running.kill("SIGKILL");
    await running;
    await killed.batch();

    for (const shard of ["1/2", "2/2"]) await sharded.batch(["--shard", shard]);
    expect(sharded.folder.read("out/grades.csv").trim().split("\n")).toHaveLength(16);
    const fromShards = sharded.written();
    await sharded.batch();
    expect(sharded.written()).toEqual(fromShards);

    for (const { folder } of [killed, sharded])
      expect(folder.read("out/grades.csv")).toBe(whole.folder.read("out/grades.csv"));
  });

  test("warns of the node level, and refuses it when asked to", async () => {
    const { batch } = classOf(numbered(1));
    expect(await batch([], { JUDGE_SANDBOX: "node" })).toMatchObject({
      exitCode: 0,
      stderr: expect.stringContaining("node sandbox level"),
    });
    expect((await batch(["--require-sandbox"], { JUDGE_SANDBOX: "node" })).exitCode).toBe(2);
  });

  test("writes a page that leads from the largest group to a student's code", async (context) => {
    const { folder, batch } = classOf({
      "ada #1.ts": AS_ARRAY,
      "<b>ben.ts": AS_ARRAY,
      "cas.ts": "const f = () => ({ one: 7 });",
      "dex.ts": RIGHT,
    });
    await batch();
    const { page } = await openPage(folder.path("out/index.html"), context);
    expect(await page.locator(".figures").innerText()).toMatch(/^Accepted\s+1 of 4/);
    const largest = page.locator("article").first();
    expect(await largest.innerText()).toMatch(
      /^2 students\sf: A value of the wrong type[^]*You gave an array[^]*<b>ben/,
    );
    await page.getByText("Hardest case").first().click();
    expect(await page.locator(".rates tbody tr:visible").innerText()).toMatch(/f\(1\)\s+25%/);
    await largest.getByRole("link", { name: "ada #1" }).click();
    expect(await page.locator(".source").innerText()).toContain(AS_ARRAY);
  });
});
