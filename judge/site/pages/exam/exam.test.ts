// A whole exam, in Chromium.
import fs from "node:fs";
import { expect, test } from "vitest";
import { newComputer } from "../../../testing/browser.ts";
import { examCourse } from "../../../testing/exam.ts";
import { HALF, RIGHT, eventually, siteWith } from "../../../testing/site.ts";
import {
  codeIn,
  expectAccessible,
  follow,
  press,
  tabAt,
  textOf,
  writeCode,
} from "../../../testing/site-pages.ts";

test("an exam goes from its code, through a reload, a cut network and a restart, to released marks in a gradebook", async (context) => {
  const site = await siteWith(examCourse());
  const teacher = await tabAt(await newComputer(context), (await site.account("staff", "--staff")).link);
  const computer = await newComputer(context);
  const page = await tabAt(computer, (await site.account("r1", "--name", "Ann Aa")).link);
  await site.account("r2", "--name", "Bo Bb");

  await expectAccessible(page);
  await page.getByLabel("Code").fill("rose");
  await press(page, "Start the exam");
  await textOf(page, "[role=alert]").toContain("not the code");
  await page.getByLabel("Code").fill("tulip");
  await press(page, "Start the exam");
  await textOf(page, "#clock").toMatch(/^0:29:/);
  await textOf(page).not.toContain("About week");

  await follow(page, "About code");
  await writeCode(page, HALF);
  await press(page, "Submit");
  await textOf(page, "#feedback").toContain("only the visible cases");
  await follow(page, "Next: theory");
  await page.getByLabel("What is the largest value?").last().fill("many");
  await press(page, "Submit");
  await textOf(page, "#error").toContain("cost no attempt. Question 1");
  await page.getByLabel("What is the largest value?").last().fill("26093");
  await page.getByLabel("Give the buckets.").last().fill("E, O\n-\nA");
  await page.getByLabel("two").check();
  await page.getByLabel("Why is that so?").last().fill("Many words <b>share</b> a sum.");
  await page.reload();
  await eventually(() => page.getByLabel("Give the buckets.").last().inputValue()).toBe("E, O\n-\nA");
  await expectAccessible(page);

  await follow(page, "Final");
  await follow(page, "About code");
  await codeIn(page).toBe(HALF);
  await computer.setOffline(true);
  await writeCode(page, RIGHT);
  await textOf(page, "#saved").toContain("Saved on this computer");
  await press(page, "End the exam");
  await textOf(page, "#sitting").toContain("cannot be reached");
  await site.stop("SIGKILL");
  await site.start();
  await computer.setOffline(false);

  await follow(teacher, "Marking");
  const release = teacher.getByRole("button", { name: "Release" }).last();
  await release.click();
  await textOf(teacher, "[role=alert]").toContain("Still at work: 1 student");
  await follow(teacher, "Sittings");
  await textOf(teacher).toContain("1 not started, 1 at work, 0 done");
  await expectAccessible(teacher);
  await press(page, "End the exam");
  await textOf(page).toMatch(/exam has ended[^]*You have sat this exam[^]*About week/);

  await follow(teacher, "Marking");
  await textOf(teacher).toContain("0 of 1 marked");
  await follow(teacher, "Mark");
  await textOf(teacher, "#rubric").toContain("Many words <b>share</b> a sum.");
  await teacher.locator("#rubric input[inputmode]").fill("2,5");
  await teacher.keyboard.press("Enter");
  await textOf(teacher).toMatch(/no further student[^]*1 of 1 marked/);
  await release.click();
  await textOf(teacher).toContain("are released");

  await page.reload();
  await textOf(page).toMatch(/About code\s+2 \/ 2\s+\S*\s*theory\s+4.5 \/ 6/);
  await follow(page, "theory");
  await textOf(page, ".items").toMatch(/Why is that so\?\s+2.5 \/ 3/);
  await page.getByText("Ask about this mark").click();
  await page.getByLabel("Question", { exact: false }).first().fill("What did I miss?");
  await press(page, "Send the question");
  await textOf(page).toContain("no answer yet");
  await expectAccessible(page);
  await follow(teacher, "Questions about marks");
  await teacher.getByLabel("Answer").fill("The table's size.");
  await press(teacher, "Send the answer");
  await textOf(teacher).toContain("No question about a mark waits");
  await expectAccessible(teacher);

  await follow(teacher, "Marks");
  await teacher.locator("[name=sheet]").setInputFiles({
    name: "sheet.csv",
    mimeType: "text/csv",
    buffer: Buffer.from("id,name,Final\nr1,Ann Aa,\nr2,Bo Bb,\n"),
  });
  await teacher.locator("[name=scope]").selectOption({ label: "Final" });
  await press(teacher, "Fill it in");
  const [download] = await Promise.all([
    teacher.waitForEvent("download"),
    follow(teacher, "Download gradebook.csv"),
  ]);
  expect(fs.readFileSync(await download.path(), "utf8")).toBe("id,name,Final\nr1,Ann Aa,6.5\nr2,Bo Bb,0\n");
  expect([...page.troubles, ...teacher.troubles]).toEqual([]);
});
