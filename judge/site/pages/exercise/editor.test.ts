// The editor's help and layout, in Chromium.
import { expect, test } from "vitest";
import { newComputer } from "../../../testing/browser.ts";
import { COURSE, RIGHT, eventually, siteWith } from "../../../testing/site.ts";
import { codeIn, expectAccessible, press, tabAt, textOf, writeCode } from "../../../testing/site-pages.ts";

const STATEMENT = `# Triple

\`\`\`ts
triple(2); // 6
const start = 5;
triple(start); // 15
\`\`\`

<!--
\`\`\`ts
triple(80413); // 241239
\`\`\`
-->`;
const OFF_BY_ONE =
  "export function triple(n: number): number {\n  let sum = 0;\n  for (let i = 0; i <= 3; i++) sum += n;\n  return sum;\n}";

async function atExercise(context, files = {}, name = "triple") {
  const site = await siteWith({ ...COURSE, "course/triple/description.en.md": STATEMENT, ...files });
  const ann = await site.account("ann", "--name", "Ann Aa");
  const computer = await newComputer(context, { viewport: { width: 1366, height: 700 } });
  const page = await tabAt(computer, ann.link);
  await page.goto(`${site.url}/exercises/${name}`);
  return { site, computer, page };
}

test("errors, completions, parameters and types show while typing", async (context) => {
  const { page } = await atExercise(context);
  await textOf(page, "#problem").toBe("No errors so far.");
  await writeCode(page, 'const word = "abc";\nconst size: number = word.lenght;');
  await textOf(page, "#problem").toMatch(/^Line 2:.*lenght/);
  expect(await page.locator(".cm-lintRange-warning").innerText()).toBe("lenght");

  await page.keyboard.press("Control+Backspace");
  await page.keyboard.press("Control+Backspace");
  await page.keyboard.type("inde");
  await textOf(page, ".cm-tooltip-autocomplete [aria-selected]").toContain("indexOf");
  await textOf(page, ".cm-completionInfo").toContain("searchString: string");
  await page.keyboard.press("Enter");
  await page.keyboard.type('("b", ');
  await textOf(page, ".type-help b").toMatch(/^position\?: number/);
  await page.keyboard.type("0);");
  await codeIn(page).toContain('word.indexOf("b", 0);');
  await textOf(page, "#problem").toBe("No errors so far.");
  expect(await page.locator(".type-help, .cm-lintRange").count()).toBe(0);

  await page.locator(".cm-line").getByText("size").hover();
  await textOf(page, ".type-help").toBe("size: number");
  await page.mouse.move(0, 0);
  await page.keyboard.press("Control+Home");
  await page.keyboard.press("Control+ArrowRight");
  await page.keyboard.press("Control+ArrowRight");
  await page.keyboard.press("Control+Shift+Space");
  await textOf(page, ".cm-announced").toContain('word: "abc"');
  await expectAccessible(page);
  expect(page.troubles).toEqual([]);
});

test("a series with assist off gets no help, also for a request of the student's own", async (context) => {
  const course = COURSE["course/course.yaml"].replace("title: Now,", "title: Now, assist: Off,");
  const { page } = await atExercise(context, { "course/course.yaml": course });
  const statusFor = (exercise) =>
    page.evaluate(`fetch("/assist", { method: "POST", headers: { "content-type": "application/json" },
      body: JSON.stringify({ exercise: "${exercise}", files: { "a.ts": "1" } }) }).then(({ status }) => status)`);
  expect([await statusFor("triple"), await statusFor("past")]).toEqual([404, 200]);
  expect(await page.locator("#problem").isVisible()).toBe(false);
});

test("the editor fills the window, and examples and causes are one click away", async (context) => {
  const { page } = await atExercise(context);
  const editor = page.locator("#editor");
  const before = await editor.boundingBox();
  expect(before.height).toBeGreaterThan(400);
  await page.getByRole("separator").press("Home");
  await page.reload();
  expect((await editor.boundingBox()).width).toBeGreaterThan(before.width + 200);
  await page.getByRole("separator").dblclick();

  await writeCode(page, OFF_BY_ONE);
  await press(page, "Submit");
  await page.locator(".cause a").click();
  await page.keyboard.insertText("/* here */ ");
  await codeIn(page).toContain("\n  /* here */ for");

  await press(page, "Run");
  await textOf(page, "#trial-result").toMatch(/Result\s+8/);
  expect(await page.locator(".examples button").allInnerTexts()).toEqual(["triple(2)", "triple(start)"]);
  await press(page, "triple(start)");
  await textOf(page, "#trial-result").toMatch(/Result\s+20/);
  expect(await page.locator(".cm-line:has(.cm-lintRange-error)").innerText()).toContain("for (");
  await expectAccessible(page);
});

test("typed code outlives any number of copies, and a replacement shows the way back", async (context) => {
  const { site, computer, page } = await atExercise(context);
  await writeCode(page, "// mine");
  await press(page, "Start over");
  await press(page, "Bring back what I had");
  await codeIn(page).toBe("// mine");
  await press(page, "Start over");
  for (let round = 0; round < 12; round++) {
    await page.getByLabel("Programming language").selectOption(round % 2 ? "TypeScript" : "JavaScript");
    await codeIn(page).toContain(round % 2 ? "triple(n: number)" : "triple(n) {");
    await page.keyboard.press("Control+s");
    await textOf(page, "#saved").toBe("Saved");
  }
  await page.reload();
  await page.getByRole("tab", { name: "History" }).click();
  expect(await page.locator("#history pre").allTextContents()).toContain("// mine");

  await writeCode(page, "// in the first tab");
  await textOf(page, "#saved").toBe("Saved");
  const other = await tabAt(computer, `${site.url}/exercises/triple`);
  await writeCode(other, "// in the second");
  await textOf(other, "#saved").toBe("Saved");
  await page.reload();
  await textOf(page, "#replaced").toContain("from another tab");
  await press(page, "Bring back what I had");
  await codeIn(page).toBe("// in the first tab");
});

test("past the deadline, the page says what an attempt earns and whether one is left", async (context) => {
  const course = COURSE["course/course.yaml"]
    .replace("title: Before,", "title: Before, attempts: 1,")
    .replace("[past]", "[{ exercise: past, points: 5 }]");
  const { computer, page } = await atExercise(context, { "course/course.yaml": course }, "past");
  await textOf(page, "#attempts-left").toBe("1 attempt left");
  await writeCode(page, RIGHT);
  await computer.setOffline(true);
  await press(page, "Submit");
  await textOf(page, "#error").toContain("cannot be reached");
  await computer.setOffline(false);
  await textOf(page, "#error").toBe("");

  await press(page, "Submit");
  await textOf(page, "#feedback").toContain("A full score of 2 makes a mark of 5");
  await textOf(page, "#attempts-left").toBe("0 attempts left");
  await textOf(page, "#facts").toContain("you have no attempts left");
  await eventually(() => page.locator("#history .attempts td:last-child").textContent()).toBe("0 / 5");
});
