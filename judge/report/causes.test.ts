import { expect, test } from "vitest";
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

test.for(Object.keys(VIEWS))("%s shows nothing of a cause's repair, also from the staff view", (name) => {
  const forStaff = {
    function: "its_name",
    mends: [{ tab: 0, case: 0 }],
    repair: { removes: "OLD", adds: "NEW" },
  };
  expect(VIEWS[name](viewOf({ ...WRONG, causes: [{ ...CAUSE, ...forStaff }] }))).toBe(
    VIEWS[name](viewOf(WRONG)),
  );
});

test.for(Object.keys(VIEWS))("%s shows every clue", (name) => {
  const clues = ["It fails when empty.", "Try `a<b>c` too."].map((text) => ({ code: "fails-when", text }));
  expect(VIEWS[name](viewOf({ ...WRONG, causes: undefined, clues }))).toMatch(
    /Clue[^]*It fails when empty[^]*Try .* too/,
  );
});

test("Dodona gets a clue as plain text for the student, on no line", () => {
  const clues = [{ code: "fails-when", text: "It fails for `} {<b>`." }];
  const lines = VIEWS.dodona(viewOf({ ...WRONG, causes: undefined, clues }))
    .trim()
    .split("\n");
  const commands = lines.map((line) => JSON.parse(line));
  expect(commands[1]).toEqual({
    command: "append-message",
    message: { format: "plain", description: "Clue: It fails for `} {<b>`." },
  });
  expect(lines[1]).not.toContain("} {");
  expect(commands.map(({ command }) => command)).not.toContain("annotate-code");
});
