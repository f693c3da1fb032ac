import { expect, test } from "vitest";
import { Overview } from "../gradebook/overview/overview.ts";
import { overviewBody } from "../gradebook/overview/page.ts";
import { MESSAGES } from "../messages/catalogue.ts";
import { renderDodona } from "../platforms/dodona-output.ts";
import { renderGithub, renderStepSummary } from "./ci/github.ts";
import { renderGradescope } from "./ci/gradescope.ts";
import { renderJunit } from "./ci/junit.ts";
import { feedbackBody } from "./html/feedback.ts";
import { renderText } from "./text.ts";

const PLACE = { file: "mine.ts", line: 2, column: 3 };
const CAUSE = { ...PLACE, code: "boundary", text: "Look at `a<b>c` again." };
const points = { earned: 0, possible: 1 };
const failure = { input: "f(18)", status: "wrong", points, checks: [], hints: [], output: "" };
const WRONG = {
  accepted: false,
  status: "wrong",
  score: points,
  causes: [CAUSE],
  messages: [],
  annotations: [],
  tabs: [{ name: "tab", contexts: [{ cases: [failure] }] }],
};
const viewOf = (report) => ({
  report,
  words: MESSAGES.en,
  files: [{ name: "mine.ts", text: "// first\n  its_own_line;\n" }],
});

const VIEWS = {
  text: renderText,
  html: (view) => feedbackBody(view).text,
  github: (view) => renderGithub(view, (file) => file),
  summary: renderStepSummary,
  junit: renderJunit,
  gradescope: renderGradescope,
  dodona: ({ report, words, files }) => renderDodona(report, words, files),
};

test.for(Object.keys(VIEWS))("%s shows the cause and its line before the failure", (name) => {
  const shown = VIEWS[name](viewOf(WRONG)).replace(/ name="[^"]*"/g, "");
  const [above] = shown.split("f(18)");
  expect(shown).toContain("f(18)");
  expect(above).toContain("Look at ");
  expect(above).toContain("its_own_line;");
});

test.for(Object.keys(VIEWS))("%s does not repeat the syntax error that a cause retells", (name) => {
  const annotations = [
    { ...PLACE, column: 9, severity: "error", text: "retold" },
    { ...PLACE, line: 1, severity: "error", text: "elsewhere" },
  ];
  const shown = VIEWS[name](viewOf({ ...WRONG, status: "compilation error", annotations }));
  expect(shown).toContain("Look at ");
  expect(shown).toContain("elsewhere");
  expect(shown).not.toContain("retold");
});

test("what stands between backticks shows as code, and stays text", () => {
  for (const name of ["html", "summary"])
    expect(VIEWS[name](viewOf(WRONG))).toContain('Look at <code class="span">a&lt;b&gt;c</code> again.');
  expect(renderText(viewOf(WRONG), { colour: true, columns: 80 })).toContain("at \x1b[36ma<b>c\x1b[0m again");
  expect(renderText(viewOf(WRONG))).toContain("Look at `a<b>c` again.");
});

test("the class overview groups students by the code of their first cause", () => {
  const overview = new Overview(WRONG.tabs);
  const other = { ...CAUSE, code: "<constructor>" };
  const students = {
    ann: [CAUSE],
    bob: [{ ...CAUSE, line: 7, text: "Other words." }, other],
    cas: [other, CAUSE],
    dee: undefined,
  };
  for (const [name, causes] of Object.entries(students))
    overview.add({ name, href: name }, { ...WRONG, causes });
  expect(overview.largestGroups().map((group) => group.students.map(({ name }) => name).join())).toEqual([
    "ann,bob",
    "cas",
    "dee",
  ]);
  const page = overviewBody(overview, { title: "", language: "en", warnings: [], links: [] }).text;
  expect(page).toContain("What ann was told, line 2:</b> Look at <code");
  expect(page).toContain("&lt;constructor&gt;");
});
