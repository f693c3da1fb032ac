// A student's work, in Chromium.
import { describe, expect, test } from "vitest";
import { newComputer } from "../../testing/browser.ts";
import { COURSE, HALF, RIGHT, SECRETS, eventually, siteWith } from "../../testing/site.ts";
import {
  codeIn,
  expectAccessible,
  follow,
  press,
  tabAt,
  textOf,
  writeCode,
} from "../../testing/site-pages.ts";

const STARTER = COURSE["course/triple/starter.ts"];
const TYPED = "// typed \u202e by Ann: é 😀 </textarea>";

async function atExercise(context, options = {}) {
  const site = await siteWith();
  const ann = await site.account("ann", "--name", "Ann Aa");
  const computer = await newComputer(context, options);
  const page = await tabAt(computer, ann.link);
  await page.goto(`${site.url}/exercises/triple`);
  return { site, ann, computer, page };
}

test("a student joins, sees what is due, and works from the starter to a solution", async (context) => {
  const site = await siteWith();
  const staff = await site.person("staff", "--staff");
  const link = /http[^<]+\/join\/\w+/.exec((await staff.form("/staff/join-link")).text)[0];
  const page = await tabAt(await newComputer(context, { timezoneId: "Asia/Tokyo" }), link);
  await page.getByLabel("Full name").fill("Ann Aa");
  await page.getByLabel("User name").fill("staff");
  await page.getByLabel("New password").fill("my own words");
  await press(page, "Join");
  await textOf(page, "[role=alert]").toContain("Someone has that user name");
  await expectAccessible(page);
  await page.getByLabel("User name").fill("ann");
  await press(page, "Join");
  await textOf(page).toMatch(/Next up\s+About triple\s+Due Mon, 16 Jan 2090, 06:00 GMT\+9/);
  await expectAccessible(page);

  await follow(page, "Start");
  await codeIn(page).toBe(STARTER);
  await page.evaluate("window.isSamePage = true");
  await writeCode(page, "export function triple(n: number): number {\n  return (n as any).size.length;\n}");
  await page.keyboard.press("Control+Enter");
  await textOf(page, "#feedback").toMatch(/Runtime error[^]*This error came from:\s+line 2/);
  expect(await page.locator(".cm-line:has(.cm-lintRange-error)").innerText()).toContain("size.length");
  await expectAccessible(page);

  await writeCode(page, RIGHT);
  await page.getByRole("tab", { name: "Try it out" }).click();
  await page.getByLabel("Call").fill("triple(14)");
  await page.keyboard.press("Control+Enter");
  await textOf(page, "#trial-result").toMatch(/Result\s+42/);
  await expectAccessible(page);
  await press(page, "Submit");
  await textOf(page, "#feedback").toMatch(/Attempt 2[^]*Next: About week 2\/twice[^]*Correct/);
  await textOf(page, "#facts").toMatch(/Solved\s+Mark: 2 \/ 2/);

  await page.getByRole("tab", { name: "History" }).click();
  await expectAccessible(page);
  await follow(page, "Attempt 1");
  await press(page, "Put this code in the editor");
  await codeIn(page).toContain("size.length");
  await page.keyboard.press("Control+z");
  await codeIn(page).toBe(RIGHT);
  expect([await page.evaluate("window.isSamePage"), page.troubles]).toEqual([true, []]);
  expect(await page.content()).not.toMatch(SECRETS);
});

test("files can be uploaded in any encoding, and the limit of attempts is explained", async (context) => {
  const { site, page } = await atExercise(context);
  await page.goto(`${site.url}/exercises/week 2/twice`);
  const upload = (files) =>
    page
      .locator("#files")
      .setInputFiles(
        Object.entries(files).map(([name, buffer]) => ({ name, buffer, mimeType: "text/plain" })),
      );
  await upload({ "mine.ts": Buffer.from(`\ufeff${HALF}`, "utf16le") });
  await textOf(page, "#facts").toMatch(/5 \/ 10\s+1 attempt left/);
  await upload({ "index.ts": Buffer.from('export * from "./a";'), "a.ts": Buffer.from(RIGHT) });
  await textOf(page, "#facts").toContain("10 / 10");
  await press(page, "Submit");
  await textOf(page, "#error").toContain("no attempts left");
  await codeIn(page).toBe(STARTER);
});

test("the keyboard alone does it all, in Dutch", async (context) => {
  const { page } = await atExercise(context, { locale: "nl-BE" });
  const tabTo = async (selector, key = "Tab") => {
    for (let presses = 0; !(await page.locator(`${selector}:focus`).count()); presses++) {
      expect(presses, selector).toBeLessThan(20);
      // The editor takes Tab as an indent, except just after Escape.
      if (await page.locator(".cm-content:focus").count()) await page.keyboard.press("Escape");
      await page.keyboard.press(key);
    }
  };
  await textOf(page, "h1").toBe("Over triple");
  await tabTo(".cm-content");
  await tabTo("#submit");
  await page.keyboard.press("Enter");
  await textOf(page, "#progress").toBe("Fout antwoord. Score: 0 / 2");
  await tabTo("#feedback-tab");
  await page.keyboard.press("End");
  await tabTo("[data-attempt]");
  await page.keyboard.press("Enter");
  await eventually(() => page.locator("#feedback:focus").count()).toBe(1);
  await tabTo("button[lang=en]", "Shift+Tab");
  await page.keyboard.press("Enter");
  await textOf(page, "h1").toBe("About triple");
});

describe("typed work", () => {
  const shown = expect.stringMatching(/^\/\/ typed . by Ann: é 😀 <\/textarea>$/);
  const type = async (page, text = TYPED) => {
    await page.locator(".cm-content").focus();
    await page.keyboard.press("Control+a");
    await page.keyboard.insertText(text);
    await codeIn(page).toContain(text.slice(0, 8));
  };

  test("survives a reload and a closed tab, and follows the student to another computer", async (context) => {
    const { site, ann, computer, page } = await atExercise(context);
    await computer.route("**/drafts", (route) => route.abort());
    await type(page);
    await page.reload();
    await codeIn(page).toEqual(shown);
    await page.close();
    await computer.unrouteAll();
    await textOf(await tabAt(computer, `${site.url}/exercises/triple`), "#saved").toBe("Saved");
    const elsewhere = await tabAt(await newComputer(context), ann.link);
    await follow(elsewhere, "About triple");
    await codeIn(elsewhere).toEqual(shown);
    expect(JSON.parse(await elsewhere.locator("#workbench").getAttribute("data-setup")).files).toEqual({
      "submission.ts": TYPED,
    });
  });

  test("waits out a site that is down, and a submission whose answer was lost counts once", async (context) => {
    const { site, computer, page } = await atExercise(context);
    await site.stop("SIGKILL");
    await writeCode(page, RIGHT);
    await press(page, "Submit");
    await textOf(page, "#error").toContain("cannot be reached");
    await textOf(page, "#saved").toContain("Saved on this computer");
    await site.start();
    await textOf(page, "#saved").toBe("Saved");

    await computer.route("**/attempts", (route) => route.fetch().then(() => route.abort()), { times: 1 });
    await press(page, "Submit");
    // Other answers have come by now, and must not have taken the message away.
    await textOf(page, "#history .attempts").toContain("1");
    await textOf(page, "#error").toContain("cannot be reached");
    await press(page, "Submit");
    await textOf(page, "#feedback").toMatch(/^Attempt 1[^]*Correct/);
  });

  test("outlasts a session, and the next student on that computer finds none of it", async (context) => {
    const { site, ann, computer, page } = await atExercise(context);
    await computer.clearCookies();
    await type(page);
    await textOf(page, "#error").toContain("You are signed out. Your code is kept");

    const next = await tabAt(computer, (await site.account("bo")).link);
    await codeIn(page).toBe(STARTER);
    const stored = await next.evaluate(() => Object.values(localStorage));
    expect(stored).toHaveLength(2);
    expect(stored.map((value) => value + Buffer.from(value, "hex")).join()).not.toContain("typed");
    await page.close();

    await next.goto(ann.link);
    await press(next, "Continue as Ann Aa");
    await follow(next, "About triple");
    await codeIn(next).toEqual(shown);
    await press(next, "Sign out");
    await textOf(next).toContain("You are signed out");
    await next.goBack();
    await textOf(next, "h1").toBe("Sign in");
  });

  test("from two tabs is both kept, and so is what starting over replaced", async (context) => {
    const { computer, page } = await atExercise(context);
    const second = await tabAt(computer, page.url());
    for (const [tab, text] of [
      [page, "// first tab"],
      [second, "// second tab"],
    ]) {
      await type(tab, text);
      await textOf(tab, "#saved").toBe("Saved");
    }
    await press(second, "Start over");
    await textOf(second, "#saved").toBe("Saved");
    await page.reload();
    await codeIn(page).toBe(STARTER);
    await page.getByRole("tab", { name: "History" }).click();
    for (const [index, text] of [
      [1, "// second tab"],
      [2, "// first tab"],
    ]) {
      await page.getByRole("button", { name: "Open" }).nth(index).click();
      await codeIn(page).toBe(text);
    }
  });
});
