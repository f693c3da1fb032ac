// Test files that need a page.
import { expect, test } from "vitest";
import { grade, judge, reportOf } from "../../testing/command.ts";
import { folderWith } from "../../testing/folders.ts";
import { REACT, gradeWithPackages, html, withPackages } from "../../testing/pages.ts";

const planFor = (config, more = {}) => ({ config, tabs: [{ tab: "t", suite: "page.test.js", ...more }] });
const PAGE = html('<button onclick="count()">0</button><script src="app.js"></script>');
const APP =
  'let clicks = 0;\nfunction count() {\n  document.querySelector("button").textContent = ++clicks;\n}';
const CLICKS =
  'test("counts", () => {\n  document.querySelector("button").click();\n  expect(document.querySelector("button")).toHaveTextContent("1");\n  expect([clicks, typeof window.count]).toEqual([1, "function"]);\n});';

test.for(["jest", "vitest"])(
  "under %s, a test sees the page, its scripts' names and jest-dom",
  async (framework) => {
    const attempt = {
      plan: planFor({ page: "index.html" }, { framework }),
      exercise: { "page.test.js": CLICKS, "support/index.html": PAGE },
      name: "app.js",
    };
    expect((await grade({ ...attempt, code: APP })).status).toBe("correct");
    const [failed] = (await grade({ ...attempt, code: APP.replace('"button"', '"p"') })).cases;
    expect(failed).toMatchObject({
      status: "runtime error",
      place: { line: 3 },
      page: expect.stringContaining(">0</button>"),
    });
  },
);

test("a script that the tests import runs once", async () => {
  const exercise = {
    "page.test.js": 'require("./app.js");\ntest("once", () => expect(window.loads).toBe(1));',
    "support/index.html": PAGE,
  };
  const code = "window.loads = (window.loads ?? 0) + 1;";
  expect(
    (await grade({ plan: planFor({ page: "index.html" }), exercise, code, name: "app.js" })).status,
  ).toBe("correct");
});

test("tests that read the HTML themselves get the script after the page has loaded", async () => {
  const tests = `const text = require("fs").readFileSync(__dirname + "/index.html", "utf8");
require("mocha-jsdom")({ html: text, src: require("@babel/core").transformFileSync("app.js").code });
it("waits", () => { expect(text).to.contain("<button"); expect(state).to.equal("complete"); });`;
  const code = { "index.html": PAGE, "app.js": "var state = document.readyState;" };
  expect(
    (
      await grade({
        plan: planFor({ page: "index.html" }, { framework: "mocha" }),
        exercise: { "page.test.js": tests },
        code,
      })
    ).status,
  ).toBe("correct");
});

const TIMER = `import { useEffect, useState } from "react";
export default function Later() {
  const [text, setText] = useState("wait");
  useEffect(() => void setTimeout(() => setText("done"), 60_000), []);
  return <button style={{ color: "red" }} onClick={() => setText("clicked")}>{text}</button>;
}`;
const REACT_TESTS = `import "@testing-library/jest-dom";
import { act, render, screen } from "@testing-library/react";
import userEvent from "@testing-library/user-event";
import Later from "./Later";
test("clicks", async () => {
  render(<Later />);
  await userEvent.click(screen.getByRole("button", { name: "wait" }));
  expect(screen.getByText("clicked")).toHaveStyle({ color: "red" });
});
test("starts clean, and follows fake timers", () => {
  jest.useFakeTimers();
  jest.spyOn(window, "setTimeout");
  render(<Later />);
  expect(setTimeout).toHaveBeenCalled();
  act(() => jest.runAllTimers());
  expect(screen.getByRole("button")).toHaveTextContent("done");
});`;

test("React's Testing Library works with nothing but React installed", async () => {
  const attempt = { plan: planFor(REACT), exercise: { "page.test.js": REACT_TESTS }, name: "Later.jsx" };
  expect((await gradeWithPackages({ ...attempt, code: TIMER })).statuses).toEqual(["correct", "correct"]);
  const [failed] = (await gradeWithPackages({ ...attempt, code: TIMER.replace('"wait"', '"hold"') })).cases;
  expect(failed).toMatchObject({
    status: "wrong",
    hints: [{ code: "no-element", text: expect.stringContaining('"hold"') }],
    page: expect.stringContaining("hold"),
  });
});

test.for([
  ["jest", "undefined"],
  ["vitest", "function"],
])("under %s, a MessageChannel is %s for what loads, and styles are jsdom's", async ([framework, sort]) => {
  const tests = `import { early } from "./app.js";
test("channels", () => expect([early, typeof MessageChannel]).toEqual(["${sort}", "function"]));
test("styles", () => {
  document.body.style.boxShadow = "0 0 2px #000";
  expect(document.body.style.boxShadow).toBe("0 0 2px #000");
});`;
  const { statuses } = await grade({
    plan: planFor({ page: "blank" }, { framework }),
    exercise: { "page.test.js": tests },
    code: "export const early = typeof MessageChannel;",
    name: "app.js",
  });
  expect(statuses).toEqual(["correct", "correct"]);
});

test("a plan without a page is told to add one", async () => {
  const folder = folderWith({
    "testplan.yaml": JSON.stringify(planFor({})),
    "page.test.js": '\nimport { screen } from "@testing-library/dom";\ntest("a", () => screen.getByText(a));',
  });
  expect((await judge(["verify", folder.root])).stdout).toMatch(/page\.test\.js:2:1: .* needs a page/);
});

test("new --course finds each project's page and packages", async () => {
  const folder = folderWith({
    "labs/later/Later.jsx": TIMER,
    "labs/later/Later.test.jsx": REACT_TESTS,
    "labs/menu/package.json": '{ "scripts": { "test": "mocha" } }',
    "labs/menu/index.html": html("<h1>Menu</h1>", '<link rel="stylesheet" href="look.css">'),
    "labs/menu/look.css": "h1 { display: none }",
    "labs/menu/test/helpers.js": 'require("global-jsdom")(require("fs").readFileSync("index.html", "utf8"));',
    "labs/menu/test/menu.test.js":
      'const { expect } = require("chai");\nit("hides", () => expect(getComputedStyle(document.querySelector("h1")).display).to.equal("none"));',
  });
  withPackages(folder.root);
  const { stdout } = await judge(["new", "course", "--course", "--from", "labs"], { cwd: folder.root });
  expect(stdout).toContain("2 with a solution that passes");
  const [later, menu] = folder.list("course").filter((name) => name !== "course.yaml");
  expect(folder.read(`course/${later}/testplan.yaml`)).toContain(
    "config: { page: blank, packages: [react, react-dom] }",
  );
  expect(folder.list(`course/${menu}/solution`)).toEqual(["index.html", "look.css"]);
  expect((await reportOf([folder.path(`course/${menu}`), folder.path("labs/menu")])).status).toBe("correct");
});
