import { expect, test } from "vitest";
import { grade, returns } from "../../testing/command.ts";

const contextsOf = (...cases) => cases.map(({ hidden, ...own }) => ({ hidden, testcases: [own] }));
const hidden = (testCase) => ({ ...testCase, hidden: true });

/** For each case, the number of the first case that ran in its process. */
async function processesOf(code, config) {
  const show = { statement: "show()", stdout: "" };
  const tabs = ["a", "b", "c"].map((tab) => ({ tab, contexts: contextsOf(show, hidden(show)) }));
  const plan = { config: { diagnosis: "off", ...config }, tabs };
  const { cases } = await grade({ plan, code, flags: ["--staff"] });
  const starts = cases.map(({ checks }) => checks[0].actual);
  return starts.map((start) => starts.indexOf(start));
}

const SHOW = "console.log(performance.timeOrigin);";

test("tabs with visible and hidden cases take one process in all", async () => {
  expect(await processesOf(`function show() { ${SHOW} }`, { totalTimeLimit: 600 })).toEqual(Array(6).fill(0));
});

test("a slow submission runs in the plan's order, and no visible case follows a hidden one in a process", async () => {
  const code = `async function show() { await new Promise((done) => setTimeout(done, 500)); ${SHOW} }`;
  expect(await processesOf(code, { totalTimeLimit: 10, timeLimit: 5 })).toEqual([0, 0, 2, 2, 4, 4]);
});

test("a visible case that ran early does not count when hidden ones end its tab", async () => {
  const hang = hidden(returns("hang()", 1));
  const contexts = contextsOf(hang, hang, hang, returns("f()", 1));
  const { statuses } = await grade({
    plan: { config: { timeLimit: 0.2 }, tabs: [{ tab: "t", contexts }] },
    code: "const f = () => 1; function hang() { for (;;); }",
  });
  expect(statuses).toEqual([...Array(3).fill("time limit exceeded"), "not run"]);
});
