// One comment to everyone on a card of common mistakes.
import { expect, test } from "vitest";
import { newComputer } from "../../../testing/browser.ts";
import { examCourse } from "../../../testing/exam.ts";
import { EXTREMES, FROM_ZERO, highest, product } from "../../../testing/mistakes.ts";
import { HALF, eventually, siteWith } from "../../../testing/site.ts";
import { expectAccessible, tabAt, textOf } from "../../../testing/site-pages.ts";

const OVERVIEW = "/staff/exercises/extremes";
const TEXT = "What if <every> number is negative?";
const SHOWN = "What if &lt;every&gt; number is negative?";

async function handIn(student, code, exercise = "extremes") {
  const { json } = await student.send("/api/submissions", { exercise, files: { "mine.js": code } });
  await student.report(json().id);
  return Object.assign(student, { attempt: json().id });
}

/** Ann and Bo start at 0, on lines 2 and 4. Cy's mistake is in the other function. */
async function classroom() {
  const site = await siteWith(EXTREMES);
  const teacher = await site.person("teacher", "--staff");
  const enrol = (id, group, role = "student") => site.member(teacher, { id, role, groups: [group] });
  const [ann, bo, cy] = await Promise.all([enrol("ann", "A"), enrol("bo", "B"), enrol("cy", "A")]);
  await Promise.all([
    handIn(ann, FROM_ZERO),
    handIn(bo, `\n\n${FROM_ZERO}`),
    handIn(cy, highest() + product(0)),
  ]);
  return { site, teacher, enrol, ann, bo, cy };
}

/** The cards as they are now. `send` is their form, which may be sent much later. */
async function cardsFor(staff, address = OVERVIEW) {
  const { text } = await staff.send(address);
  return (text.match(/<article[^]*?<\/article>/g) ?? []).map((html) => {
    const action = /action="([^"]*)"/.exec(html)[1].replaceAll("&amp;", "&");
    const to = /name="to" value="([^"]*)"/.exec(html)[1];
    return { html, to, send: (fields, who = staff) => who.form(action, { to, text: TEXT, ...fields }) };
  });
}

/** The line under which the student finds each copy of the comment. */
async function linesFor(student, attempt = student.attempt) {
  const { feedback } = (await student.send(`/attempts/${attempt}`)).json();
  const before = feedback.split(SHOWN).slice(0, -1);
  return before.map((html) => Number([...html.matchAll(/-line-(\d+)"><span>/g)].at(-1)?.[1] ?? 0));
}

test("each student on the card gets it once, at their own line, and nobody else does", async () => {
  const { teacher, enrol, ann, bo, cy } = await classroom();
  const [card] = await cardsFor(teacher);
  // After the teacher has looked, one student joins the card and another leaves it.
  const di = await handIn(await enrol("di", "A"), FROM_ZERO);
  const seen = bo.attempt;
  await handIn(bo, highest() + product());
  const answers = [...(await Promise.all([card.send(), card.send()])), await card.send()];
  expect(answers.map(({ status }) => status)).toEqual([303, 303, 303]);
  const lines = () =>
    Promise.all([linesFor(ann), linesFor(bo, seen), linesFor(bo), linesFor(cy), linesFor(di)]);
  expect(await lines()).toEqual([[2], [4], [], [], []]);

  const [now, other] = await cardsFor(teacher);
  expect(now.html).toContain(
    `${SHOWN}</p><p class="by">Sent to 2 students. 1 student on this card did not get it.`,
  );
  expect(other.html).not.toContain("Sent to");
  await now.send();
  expect(await lines()).toEqual([[2], [4], [], [], [2]]);
  expect((await cardsFor(teacher))[0].html.match(/Sent to[^<]*/g)).toEqual(["Sent to 3 students."]);
});

test("a group's card, and an assistant's, reach only that group", async () => {
  const { teacher, enrol, ann, bo } = await classroom();
  const assistant = await enrol("assistant", "B", "assistant");
  const [whole] = await cardsFor(teacher);
  const { headers } = await (await cardsFor(teacher, `${OVERVIEW}?group=A`))[0].send();
  expect(headers.get("location")).toContain("group=A");
  expect([await linesFor(ann), await linesFor(bo)]).toEqual([[2], []]);
  expect((await cardsFor(assistant))[0].html).not.toContain("Sent to");

  await whole.send({}, assistant);
  expect([await linesFor(ann), await linesFor(bo)]).toEqual([[2], [4]]);
  expect((await cardsFor(assistant))[0].html.match(/Sent to[^<]*/g)).toEqual(["Sent to 1 student."]);

  for (const fields of [
    { text: " " },
    { text: "x".repeat(10_001) },
    { to: "" },
    { to: `${ann.attempt}.m.3.` },
  ])
    expect((await whole.send(fields)).status).toBe(400);
  expect(await linesFor(ann)).toEqual([2]);
});

test.for([
  ["code", "Final"],
  ["project", "Project"],
])("on %s it waits for the release of %s, and without a cause it has no line", async ([exercise, series]) => {
  const files = examCourse("{ minutes: 30 }");
  files[`course/${exercise}/testplan.yaml`] += 'config: { diagnosis: "off" }\n';
  const site = await siteWith(files);
  const teacher = await site.person("teacher", "--staff");
  const ann = await site.member(teacher, { id: "ann" });
  const elsewhere = (await ann.graded("week", HALF)).id;
  if (series === "Final") await ann.send("/api/sittings", { series });
  const { id } = await ann.graded(exercise, HALF);
  const [card] = await cardsFor(teacher, `/staff/exercises/${exercise}`);
  expect(card.html).toContain("They see it after the release.");
  expect((await card.send({ to: card.to.replace(id, elsewhere) })).status).toBe(404);
  expect((await card.send()).status).toBe(303);
  expect((await ann.send(`/attempts/${id}`)).text).not.toContain("negative");
  await site.execute("update sittings set started_at = 1, ended_at = 2");
  expect((await ann.send(`/attempts/${id}`)).text).not.toContain("negative");
  expect((await teacher.send("/api/releases", { series })).status).toBe(200);
  expect(await linesFor(ann, id)).toEqual([0]);
});

test("in a browser, by keyboard, the page holds still while the comment is typed", async (context) => {
  const { site, teacher, enrol, ann } = await classroom();
  const page = await tabAt(await newComputer(context), teacher.link);
  await page.clock.install();
  await page.goto(site.url + OVERVIEW);
  const card = page.locator("article").first();
  await card.getByRole("link", { name: "bo" }).focus();
  for (const key of ["Tab", "Enter", "Tab"]) await page.keyboard.press(key);
  await page.keyboard.type(TEXT);
  const di = await handIn(await enrol("di", "A"), FROM_ZERO);
  let refreshes = 0;
  page.on("request", (request) => (refreshes += Number(request.url().endsWith(OVERVIEW))));
  await page.clock.runFor(60_000);
  await expectAccessible(page);
  expect([refreshes, await card.getByRole("textbox", { name: "Comment" }).inputValue()]).toEqual([0, TEXT]);

  await card.getByRole("button", { name: "Send to 2 students" }).dblclick();
  await textOf(page, "[role=status]").toBe("Your comment is sent.");
  await page.reload();
  await eventually(() => card.innerText()).toMatch(
    /^3 students[^]*negative\?\s+Sent to 2 students\. 1 student/,
  );
  expect([await linesFor(ann), await linesFor(di)]).toEqual([[2], []]);
  await expectAccessible(page);
  expect(page.troubles).toEqual([]);
});
