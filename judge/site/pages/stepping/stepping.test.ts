// Stepping through on the site: in Chromium, and by its routes.
import { expect, test } from "vitest";
import { newComputer } from "../../../testing/browser.ts";
import { COURSE, HALF, SECRETS, eventually, exercise, siteWith } from "../../../testing/site.ts";
import { expectAccessible, press, tabAt, textOf, writeCode } from "../../../testing/site-pages.ts";

const WRONG = `export function triple(n: number): number {
  const parts = [n];
  const same = parts;
  same.push(n);
  console.log("<img src=x>");
  return parts.length;
}`;
const HIDDEN_FIRST = `tabs:
  - { tab: secret, hidden: true, testcases: [{ expression: triple(80413), return: 241239 }] }
  - { tab: shown, testcases: [{ expression: triple(2), return: 6 }] }
`;

async function atExercise(context, code, options = {}) {
  const site = await siteWith();
  const page = await tabAt(await newComputer(context, options), (await site.account("ann")).link);
  await page.goto(`${site.url}/exercises/triple`);
  await writeCode(page, code);
  return page;
}

async function traceAt(client, address, body) {
  const started = await client.send(address, body);
  return started.status === 202 ? client.send(`/traces/${started.json().id}?wait=60`) : started;
}

test("a failed case is stepped through by keyboard, with the code of its attempt", async (context) => {
  const page = await atExercise(context, WRONG);
  await press(page, "Submit");
  const button = page.getByRole("button", { name: "Step through triple(1)" });
  await button.waitFor();
  await writeCode(page, "// edited since");
  await button.press("Enter");
  await textOf(page, ".traced-line[aria-current]").toContain("const parts = [n];");
  for (let step = 0; step < 3; step++) await page.keyboard.press("ArrowRight");
  await textOf(page, ".stepper [role=status]").toMatch(/parts is now \[1, 1\].*line 5.*Step 4 of 6/);
  expect(await page.getByRole("img", { name: "points to Array #1" }).count()).toBe(2);
  expect([await page.locator(".object").count(), await page.locator(".board path").count()]).toEqual([1, 2]);
  expect(await page.locator(".object .changed code").allInnerTexts()).toEqual(["1"]);

  await page.keyboard.press("End");
  await textOf(page, ".stepper-event").toMatch(/triple returns 2\.\s+Result: 2/);
  await textOf(page, ".pane-output pre").toBe("<img src=x>\n");
  await expectAccessible(page);
  await page.getByRole("slider").fill("2");
  await textOf(page, ".pane-output pre").toBe("Nothing yet.");
  await press(page, "Back");
  await textOf(page, ".counter").toBe("Step 1 of 6");
  await page.keyboard.press("Control+Enter");
  await page.keyboard.press("Escape");
  await eventually(() => button.evaluate((own) => own === document.activeElement)).toBe(true);
  expect(await page.locator("#history [data-attempt]").count()).toBe(1);
  expect(page.troubles).toEqual([]);
});

test("a call of one's own draws grids, maps and linked objects, also in Dutch", async (context) => {
  const code = `function f() {
  const grid = [[1, 2], [3, 4]], shared = Array(2).fill([0]);
  const ages = new Map([["Ann", 19]]), list = { next: { next: null } };
}`;
  const page = await atExercise(context, code);
  await press(page, "Nederlands");
  await writeCode(page, code);
  await page.getByRole("tab", { name: "Uitproberen" }).click();
  await page.locator("[name=call]").fill("f(");
  await press(page, "Stap voor stap");
  await textOf(page, ".stepper .error").toContain("Deze aanroep is niet te lezen.");
  await press(page, "Sluiten");
  await page.locator("[name=call]").fill("f()");
  await press(page, "Stap voor stap");
  await press(page, "Laatste");
  await textOf(page, ".counter").toBe("Stap 3 van 3");
  expect(await page.locator(".grid tbody td").allInnerTexts()).toEqual(["1", "2", "3", "4"]);
  const [first, second] = await page.locator(".cells .pointer").allInnerTexts();
  expect(first).toBe(second);
  expect(await page.locator(".object").count()).toBe(6);
  await expectAccessible(page);
  expect(page.troubles).toEqual([]);
});

test("a trace is no attempt, and a student gets none of a hidden case or of another's attempt", async () => {
  const site = await siteWith();
  const [ann, bo] = [await site.person("ann"), await site.person("bo")];
  const { id } = await ann.graded("week 2/twice", HALF);
  const address = `/attempts/${id}/traces`;
  const shown = await traceAt(ann, address, { case: 1 });
  expect(shown.json().trace.ending.returned).toBe("3");
  expect(shown.text).not.toMatch(SECRETS);
  for (const [client, number] of [
    [ann, 2],
    [ann, 0],
    [ann, 3],
    [bo, 1],
  ])
    expect((await traceAt(client, address, { case: number })).status).toBe(404);
  expect((await ann.send(`/api/submissions/${id}`)).json().attemptsLeft).toBe(1);
});

test("a user has one trace or try-out at a time, and neither is read as the other", async () => {
  const ann = await (await siteWith()).person("ann");
  const files = { "a.js": "const f = () => new Promise(() => setInterval(() => {}, 1000));" };
  const trial = { exercise: "triple", files, call: "f()", stdin: "" };
  const { id } = (await ann.send("/try-outs", trial)).json();
  expect((await ann.send("/traces", trial)).status).toBe(429);
  expect((await ann.send(`/traces/${id}?wait=60`)).status).toBe(404);
  const traced = (await ann.send("/traces", { ...trial, call: "1" })).json();
  expect((await ann.send(`/try-outs/${traced.id}?wait=60`)).status).toBe(404);
});

test("at an exam, the cases are counted as the student's report has them", async () => {
  const site = await siteWith({
    ...exercise("code", HIDDEN_FIRST),
    "course/course.yaml":
      "title: Numbers\nseries: [{ title: Final, exam: { minutes: 30 }, exercises: [code] }]",
  });
  const ann = await site.person("ann");
  await ann.form(/\/sitting\?series=\w+/.exec((await ann.send("/")).text)[0]);
  const { id } = (await ann.send("/attempts", { exercise: "code", files: { "a.ts": HALF } })).json();
  expect((await ann.send(`/attempts/${id}?wait=60`)).json().feedback).toContain('data-step-case="1"');
  const shown = await traceAt(ann, `/attempts/${id}/traces`, { case: 1 });
  expect(shown.json().trace.parts).toEqual(["", "triple(2)"]);
  expect(shown.text).not.toMatch(SECRETS);
  expect((await traceAt(ann, `/attempts/${id}/traces`, { case: 2 })).status).toBe(404);
});

test("a case that the teacher has since hidden is not traced", async () => {
  const site = await siteWith(COURSE);
  const [ann, staff] = [await site.person("ann"), await site.person("staff", "--staff")];
  const { id } = await ann.graded("triple", HALF);
  site.folder.write({ "course/triple/testplan.yaml": HIDDEN_FIRST });
  await eventually(async () => (await staff.send("/api/notices")).text).toContain("needs-regrade");
  expect((await traceAt(ann, `/attempts/${id}/traces`, { case: 1 })).json()).toEqual({
    refusal: "This case is hidden.",
  });
});
