import fs from "node:fs";
import { describe, expect, onTestFinished, test } from "vitest";
import { readCourse } from "../../course/read-course.ts";
import { readExercise } from "../../engine/exercise/read.ts";
import { Grader } from "../../engine/grader.ts";
import { walk } from "../../files/tree.ts";
import { isFolder } from "../../files/tree.ts";
import { readSubmission } from "../../hand-in/read.ts";
import { casesIn } from "../../report/report.ts";
import { openPage } from "../../testing/browser.ts";
import { judge, reportOf } from "../../testing/command.ts";
import { BUNDLED_EXERCISES, folderWith, project } from "../../testing/folders.ts";

const REFERENCE = "export const triple = (n: number) => 3 * n;";
const PLAN = "- { tab: t, testcases: [{ expression: triple(1), return: 3 }] }\n";

/** Packs `e` into `out`. */
async function pack(files, folder = folderWith()) {
  folder.write(Object.fromEntries(Object.entries(files).map(([name, content]) => [`e/${name}`, content])));
  const { exitCode, stderr } = await judge(["pack", "student", "e", "--out", "out"], { cwd: folder.root });
  expect(exitCode, stderr).toBe(0);
  const names = [...walk(folder.path("out"))].filter(({ entry }) => entry.isFile()).map(({ name }) => name);
  return {
    folder,
    stderr,
    names: names.filter((name) => name !== ".hand-out"),
    text: names.map((name) => `${name}\n${folder.read(`out/${name}`)}`).join("\n"),
    grade: (code, exercise = "out") =>
      reportOf([folder.path(exercise), folder.write({ "mine.ts": code }).path("mine.ts")]),
  };
}

const WITH_CODE = BUNDLED_EXERCISES.filter((name) =>
  project.list(`exercises/${name}`).includes("solution.ts"),
);

test.for(WITH_CODE)("the hand-out of %s judges visible cases as the original does", async (name) => {
  const out = folderWith();
  expect(await judge(["pack", "student", `exercises/${name}`, "--out", out.root])).toMatchObject({
    exitCode: 0,
    stderr: "",
  });
  const ofModules = project.list(`exercises/${name}`).includes("support") ? ["support", "tsconfig.json"] : [];
  expect(out.list()).toEqual(
    [
      ".hand-out",
      "description.en.html",
      "description.nl.html",
      "starter.ts",
      "testplan.yaml",
      ...ofModules,
    ].sort(),
  );
  const grader = new Grader();
  onTestFinished(() => grader.close());
  const [original, handOut] = [readExercise(project.path(`exercises/${name}`)), readExercise(out.root)];
  const submissions = [`fixtures/${name}`, `exercises/${name}/mistakes`]
    .filter((folder) => isFolder(project.path(folder)))
    .flatMap((folder) => project.list(folder).map((file) => `${folder}/${file}`))
    .filter((file) => !file.includes("-limit"));
  for (const file of [...submissions, `exercises/${name}/solution.ts`]) {
    const submission = await readSubmission(project.path(file));
    const [before, after] = await Promise.all(
      [original, handOut].map(
        async (own) => (await grader.grade(own, submission, { withoutCauses: true })).report,
      ),
    );
    original.plan.tabs.forEach(({ generator, catches }, index) => {
      // A hand-out has no faults.
      const visible = casesIn([before.tabs[index]]).filter(
        ({ hidden }, at) => !hidden && (!catches || at === 0),
      );
      const generated = generator && visible.pop();
      const cases = casesIn([after.tabs[index]]);
      expect(cases.splice(0, visible.length), file).toEqual(visible);
      const firstFailure = cases.find(({ status }) => status !== "correct") ?? cases[0];
      expect(firstFailure?.status, file).toBe(generated?.status);
      expect(cases.reduce((sum, { points }) => sum + points.possible, 0)).toBeCloseTo(
        generated?.points.possible ?? 0,
        12,
      );
    });
  }
});

test("nothing is left of hidden cases, comments, the reference or mistakes", async () => {
  const { names, text, stderr, grade } = await pack({
    "testplan.yaml": `# secret
definitions:
  - &secret-base { expression: triple(90417), return: 271251, hint: Times three. }
  - &unused secret
config: { forbid: [loops] }
files: [{ name: secret.txt, url: media/secret.txt }]
tabs:
  - tab: secret
    hidden: true
    generate: { function: triple, file: secret.ts, name: g }
    testcases: [*secret-base, { stdin: !path secret.in, stdout: !path secret.out }]
  - tab: mixed
    hidden: true
    weight: 2
    definitions: [secret]
    contexts:
      - { context: secret, testcases: [{ expression: "count('secret.txt')", return: 1 }] }
      - { testcases: [{ stdin: { path: lists/secret.in }, input_files: [{ path: secret.csv }] }] }
      - { testcases: [{ expression: "scan('secret-folder')" }, { expression: "load('secret-stem')" }] }
      - hidden: false
        testcases:
          - { <<: *secret-base, expression: triple(2), return: 6 } # secret
          - { statement: triple(1), stdin: { path: lists/open.in } }
          - { statement: triple(1), stdin: !path ../shared.in }
`,
    "solution.ts": `${REFERENCE} // secret`,
    "mistakes/one.ts": "// a secret mistake",
    "starter.ts": 'import "./lib/types.ts";',
    "lib/types.ts": "export type Count = number;",
    "description.en.md": "# Triple\n<!-- secret -->\n![](solution.ts)",
    "secret.ts": "export const g = (fc: any) => fc.tuple(fc.nat());",
    "../shared.in": "shared",
    "workdir/copy.ts": `${REFERENCE} // secret\n`,
    "workdir/lists/open.in": "open",
    "workdir/unnamed.txt": "for all",
    ...Object.fromEntries(
      [
        "secret.in",
        "secret.out",
        "notes.md",
        "workdir/secret.txt",
        "workdir/secret.csv",
        "workdir/lists/secret.in",
        "workdir/secret-folder/a",
        "workdir/secret-stem.json",
      ].map((name) => [name, "secret"]),
    ),
  });
  expect(text).not.toMatch(/secret|90417|271251/);
  expect(names).toEqual([
    "data/shared.in",
    "description.en.html",
    "lib/types.ts",
    "starter.ts",
    "testplan.yaml",
    "workdir/lists/open.in",
    "workdir/unnamed.txt",
  ]);
  expect(stderr).toContain("e/workdir/secret.txt: this file is left out, since only hidden cases name it");
  expect(stderr).toContain("e/workdir/copy.ts: this file is left out, since it is the reference");
  expect(await grade(REFERENCE)).toMatchObject({ accepted: true, score: { possible: 2 } });
  expect((await grade(`${REFERENCE} for (;false;);`)).accepted).toBe(false);
});

test("an alternative stays behind, and so does every copy of it", async () => {
  const [sum, helper] = ["export const triple = (n: number) => n + n + n;", "export const THRICE = 3;"];
  const { names, stderr } = await pack({
    "testplan.yaml": PLAN,
    "solution.ts": REFERENCE,
    "starter.ts": "export const triple = (n: number) => 0;",
    "alternatives/sum.ts": sum,
    "alternatives/named/main.ts":
      'import { THRICE } from "./thrice.ts";\nexport const triple = (n: number) => THRICE * n;',
    "alternatives/named/thrice.ts": helper,
    "support/copy.ts": sum,
    "starter/copy.ts": sum,
    "workdir/copy.txt": helper,
  });
  expect(names).toEqual(["starter.ts", "testplan.yaml"]);
  expect(stderr).toContain("support/copy.ts: this file is left out, since it is an alternative solution");
  expect(stderr).toContain("copy.txt: this file is left out, since it is a part of an alternative solution");
});

test("a file that a visible case needs without naming it is handed out", async () => {
  const reference =
    'import fs from "node:fs";\nexport const size = (file = "words.txt") => fs.statSync(file).size;';
  const { names, stderr, grade } = await pack({
    "testplan.yaml": `- { tab: t, testcases: [{ expression: size(), return: 2 }] }
- { tab: h, hidden: true, testcases: [{ expression: size('words.txt'), return: 2 }, { expression: size('more.txt'), return: 3 }] }`,
    "solution.ts": reference,
    "workdir/words.txt": "ab",
    "workdir/more.txt": "abc",
  });
  expect(names).toEqual(["testplan.yaml", "workdir/words.txt"]);
  expect(stderr).toContain("words.txt: only hidden cases name this file, but it is handed out");
  expect((await grade(reference)).accepted).toBe(true);
});

describe("a check", () => {
  const exerciseWith = (check) => ({
    "evaluation/suite.yaml": `- tab: t
  contexts:
    - testcases: [{ expression: triple(1), return: 3 }]
    - testcases:
        - statement: n = 2
        - { expression: triple(n), return: !oracle { oracle: custom_check, file: check.ts, value: 6 } }
        - { expression: triple(3), return: 9 }
    - { hidden: true, testcases: [{ expression: triple(90417), return: 271251 }] }`,
    "evaluation/check.ts": check,
    "lib/even.ts": "export const isEven = (n: number) => n % 2 === 0;",
    "solution/answer.ts": REFERENCE,
    "description/boilerplate/boilerplate": "// Your code",
  });

  test("is handed out with its imports, and with a warning", async () => {
    const { names, stderr, grade } = await pack(
      exerciseWith(
        'import { isEven } from "../lib/even.ts";\nexport const evaluate = ({ actual }: any) => isEven(actual);',
      ),
    );
    expect(names).toEqual([
      "checks/evaluation/check.ts",
      "checks/lib/even.ts",
      "starter.ts",
      "testplan.yaml",
    ]);
    expect(stderr).toContain("e/evaluation/check.ts: this check is handed out");
    expect((await grade("const triple = (n: number) => n;")).statuses).toEqual([
      "wrong",
      "correct",
      "correct",
      "wrong",
    ]);
  });

  test.for([
    [
      'import { triple as f } from "../solution/answer.ts";\nexport const evaluate = () => f(1) > 0;',
      "it imports ../solution/answer.ts, which is the reference",
    ],
    [
      "const triple = (n: number) => n + n + n;\nexport const evaluate = () => triple(1) > 0;",
      "it has its own triple",
    ],
    [
      "export const evaluate = ({ actual }: any) => [6, 271251].includes(actual);",
      "it holds 271251, which only a hidden case has",
    ],
  ])("that gives something away is left out with its cases: %s", async ([check, cause]) => {
    const { names, stderr, grade } = await pack(exerciseWith(check));
    expect(names).toEqual(["starter.ts", "testplan.yaml"]);
    expect(stderr).toContain(
      `suite.yaml:6:11: this case and 1 more are left out, since students may not read the check e/evaluation/check.ts: ${cause}`,
    );
    expect((await grade(REFERENCE)).statuses).toEqual(["correct"]);
  });
});

describe("generated cases", () => {
  const exerciseWith = (arbitrary, reference, root = "") => ({
    "testplan.yaml": `${root}\ntabs: [{ tab: t, weight: 5, generate: { function: my_echo, file: g.ts, name: g, count: 60 } }]`,
    "g.ts": `export const g = (fc: any) => fc.tuple(${arbitrary});`,
    "solution.ts": reference,
  });
  const ECHO = "export const myEcho = (value: any) => value;";

  test.for(["", "language: typescript", "config: { dictionaries: object }"])(
    "pass on any value unchanged (%s)",
    async (root) => {
      const anything = `fc.oneof(fc.anything({ withBigInt: true, withDate: true, withMap: true, withSet: true, withSparseArray: false, stringUnit: "binary", maxDepth: 2 }), fc.constantFrom(-0, 1e21, 5n, [1, , 2, ,], new Date(NaN), JSON.parse('{"__proto__": 1}'), new Set([[1], [1]])))`;
      const reference = `import { inspect } from "node:util";\nexport const myEcho = (value: any) => [inspect(value, { depth: 9 }), value instanceof Set ? null : value];`;
      const { grade, stderr } = await pack(exerciseWith(anything, reference, root));
      const report = await grade(reference);
      expect(report.cases.filter(({ status }) => status !== "correct")).toEqual([]);
      expect(report.cases.length).toBeGreaterThan(30);
      expect(stderr).not.toContain("left out");
      expect(report.score).toEqual({ earned: 5, possible: 5 });
    },
  );

  test.for([
    ["fc.nat(9)", "(n: number) => n + 1e-13", true],
    ["fc.nat(9)", "(n: number) => BigInt(n)", true],
    ["fc.integer({ min: 1e12, max: 2e12 })", "(n: number) => n + 1", false],
    ["fc.constant({ 1: 2 })", "() => new Map([[1, 2]])", true],
    ["fc.constant(new Map([['1', 2]]))", "() => new Map([[1, 2]])", false],
    ["fc.date()", "(date: Date) => new Date(Number(date) + 1)", false],
  ])("of %s judge %s as the generator does", async ([arbitrary, answer, accepted]) => {
    const { grade } = await pack(exerciseWith(arbitrary, ECHO));
    const reports = [await grade(`const myEcho = ${answer};`, "e"), await grade(`const myEcho = ${answer};`)];
    expect(reports.map((report) => report.accepted)).toEqual([accepted, accepted]);
  });

  test("that a testplan cannot hold are left out with a warning, and the rest take their points", async () => {
    const { grade, stderr } = await pack(
      exerciseWith("fc.constantFrom(1, 'x'.repeat(2.6e5), new Set([[1], [1]]))", ECHO),
    );
    expect(stderr).toContain("2 of these 3 generated cases are left out");
    expect((await grade(ECHO)).score).toEqual({ earned: 5, possible: 5 });
  });
});

test("a course leaves out drafts and what has not opened, and keeps its dates and points", async () => {
  const { folder, names, text, stderr } = await pack({
    "course.yaml": `title: Course # secret
timezone: Europe/Brussels
series:
  - { title: Now, opens: 2020-01-01, deadline: 2020-02-14, attempts: 3, exercises: [{ exercise: w/één, points: 2,5 }, test] }
  - { title: Minute, deadline: 2020-03-01 22:00, exercises: [minute] }
  - { title: Second, deadline: "2020-03-01 22:00:00", exercises: [second] }
  - { title: Secret, opens: 2999-01-01, exercises: [secret] }`,
    "minute/testplan.yaml": PLAN,
    "second/testplan.yaml": PLAN,
    "w/één/testplan.yaml": PLAN,
    "secret/testplan.yaml": PLAN,
    "secret-draft/testplan.yaml": PLAN,
    "test/testplan.yaml": PLAN.replace("tab: t", "tab: t, hidden: true"),
    "test/starter.ts": "// Your code",
  });
  expect(names).toEqual([
    "course.yaml",
    "minute/testplan.yaml",
    "second/testplan.yaml",
    "test/starter.ts",
    "w/één/testplan.yaml",
  ]);
  expect(text).not.toMatch(/secret/i);
  expect(stderr).toMatch(
    /secret-draft: course.yaml does not list[^]*"Secret" opens on 2999-01-01 00:00\+01:00[^]*has no testplan/,
  );
  expect(readCourse(folder.path("out"))).toMatchObject({
    title: "Course",
    timezone: "Europe/Brussels",
    series: [
      {
        title: "Now",
        deadline: new Date("2020-02-14T22:59:59.999Z"),
        attempts: 3,
        exercises: [{ id: "w/één", points: 2.5 }],
      },
      { title: "Minute", deadline: new Date("2020-03-01T21:00:59.999Z") },
      { title: "Second", deadline: new Date("2020-03-01T21:00:00.000Z") },
    ],
  });
});

describe("--out", () => {
  test("replaces an earlier hand-out, and keeps its repository", async () => {
    const { folder } = await pack({ "testplan.yaml": PLAN, "workdir/old/a.txt": "" });
    folder.write({ "out/README.md": "Mine", "out/.git/HEAD": "" });
    fs.rmSync(folder.path("e/workdir"), { recursive: true });
    await pack({}, folder);
    expect(folder.list("out")).toEqual([".git", ".hand-out", "README.md", "testplan.yaml"]);
  });

  test("is left as it is when it cannot be used, or the exercise is broken", async () => {
    const { folder } = await pack({ "testplan.yaml": PLAN, "starter.ts": "" });
    fs.cpSync(folder.path("out"), folder.path("used"), { recursive: true });
    fs.symlinkSync("e", folder.path("link"));
    folder.write({
      "used/starter.ts": "// My work",
      "other/notes.txt": "",
      "broken/testplan.yaml": "tabz: []",
    });
    const listing = () => [...walk(folder.root)].map(({ name }) => name);
    const before = listing();
    for (const [args, cause] of [
      [["student", "e", "--out", "used"], "starter.ts was added or changed"],
      [["student", "e", "--out", "other"], "holds other files"],
      [["student", "e", "--out", "."], "holds other files"],
      [["student", "e", "--out", "other/notes.txt"], "not a folder"],
      [["student", "e/testplan.yaml", "--out", "link/new"], "lies inside e"],
      [["student", "broken", "--out", "out"], "broken/testplan.yaml:1:1: unknown key"],
      [["student", "--out", "new"], "needs an exercise or a course"],
      [["dodona", "e", "--out", "new"], "takes no path"],
    ]) {
      expect(await judge(["pack", ...args], { cwd: folder.root })).toMatchObject({
        exitCode: 2,
        stderr: expect.stringContaining(cause),
      });
    }
    expect(listing()).toEqual(before);
    expect(folder.read("used/starter.ts")).toBe("// My work");
  });
});

test("a page shows its images and formulas, and needs no other file", async (context) => {
  const { folder } = await pack({
    "testplan.yaml": PLAN,
    "description.nl.md":
      '# Drie\n\n![stip](media/dot.svg) <svg width="30" height="9"></svg> $$\\frac{a}{b}$$ [lijst](media/list.txt)',
    "media/dot.svg": '<svg xmlns="http://www.w3.org/2000/svg" width="20" height="20"/>',
    "media/list.txt": "één",
  });
  const { page, requests } = await openPage(folder.path("out/description.nl.html"), context);
  expect(await page.title()).toBe("Drie");
  expect(await page.$$eval("img", (images) => images.map((image) => image.naturalWidth))).toEqual([20, 30]);
  const [above, below] = await page.$$eval("mfrac mi", (parts) =>
    parts.map((part) => part.getBoundingClientRect().y),
  );
  expect(above).toBeLessThan(below - 5);
  const [download] = await Promise.all([page.waitForEvent("download"), page.click("text=lijst")]);
  expect(fs.readFileSync(await download.path(), "utf8")).toBe("één");
  expect(requests.filter((url) => !url.startsWith("data:"))).toHaveLength(1);
});
