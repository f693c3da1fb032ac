import { expect, test } from "vitest";
import { grade, judge, planOf, returns, setUp } from "../../testing/command.ts";

const callFor = (script, contexts, config = {}) => ({
  plan: planOf(contexts, { language: "javascript", config: { page: "index.html", ...config } }),
  code: {
    "index.html": '<!doctype html><button>x</button><ul></ul><script src="a.js"></script>',
    "a.js": script,
  },
});
const statusesOf = async (...call) => (await grade(callFor(...call))).statuses;

const CLICK = { statement: 'document.querySelector("button").click()' };
const IS_EMPTY = returns('texts("li")', []);
const ADD = 'document.querySelector("ul").append(document.createElement("li"))';
const A_LIMIT = expect.stringMatching(/^(time|memory) limit exceeded$/);

test.for([
  ["elements in a loop", `for (;;) ${ADD}`, A_LIMIT],
  ["markup that doubles", "for (;;) document.body.innerHTML += document.body.innerHTML", A_LIMIT],
  [
    "an observer that feeds itself",
    `new MutationObserver(() => ${ADD}).observe(document.body, { childList: true, subtree: true }); ${ADD}`,
    A_LIMIT,
  ],
  ["an endless loop", "for (;;);", "time limit exceeded"],
])("a listener with %s costs only its context", async ([, body, status]) => {
  const script = `document.querySelector("button").onclick = () => { ${body} };`;
  expect(await statusesOf(script, [CLICK, IS_EMPTY], { timeLimit: 1, memoryLimit: 64 })).toEqual([
    status,
    "correct",
  ]);
});

test.for(["real", "instant"])(
  "an interval that appends ends with its context, under %s timers",
  async (timers) => {
    const script = `const grow = () => setInterval(() => { for (let i = 0; i < 100; i++) ${ADD} }, 1);`;
    const contexts = [
      returns("new Promise(grow)", 1),
      IS_EMPTY,
      returns("typeof grow()", "number"),
      IS_EMPTY,
    ];
    const statuses = await statusesOf(script, contexts, { timeLimit: 1, timers });
    expect([statuses[0], statuses[1], statuses[3]]).toEqual([A_LIMIT, "correct", "correct"]);
  },
);

test("a page that reloads itself without end is graded all the same", async () => {
  expect(await statusesOf("location.reload();", [IS_EMPTY])).toEqual(["correct"]);
});

test("each context has fresh globals, storage and timers", async () => {
  const script = `const holders = () => [window, Array.prototype, Element.prototype, Date, Date.prototype, Response, TextEncoder.prototype, console, Math, localStorage, sessionStorage];
    const marks = () => [...holders().map((own) => own.mark), document.cookie, location.hash].join("");
    function leave() {
      for (const own of holders()) own.mark = "x";
      document.cookie = location.hash = "x";
      setInterval(() => console.log("left over"), 60000);
    }`;
  const context = [
    returns("marks()", ""),
    { expression: "new Promise((done) => setTimeout(done, 70000, 1))", return: 1 },
    { statement: "leave()" },
  ];
  const { cases } = await grade(callFor(script, [context, context], { timers: "instant" }));
  expect(cases.slice(3, 5).map(({ status, output }) => [status, output])).toEqual([
    ["correct", ""],
    ["correct", ""],
  ]);
});

test("nothing that a hidden context leaves on the DOM's classes reaches another", async () => {
  const script = `const holders = () => [CSSStyleDeclaration, CSSStyleDeclaration.prototype, CSSRule, document.body.style.setProperty, Headers, Intl, CSS];
    const swap = (mark) => holders().map((own) => [own.mark, (own.mark = mark)][0]).join("");`;
  const { plan, code } = callFor(script, [returns('swap("secret")', ""), returns('swap("")', "")]);
  Object.assign(plan.tabs[0].contexts[0], { hidden: true });
  expect((await grade({ plan, code })).statuses).toEqual(["correct", "correct"]);
});

test("the user can copy, paste and upload", async () => {
  const script = `document.body.insertAdjacentHTML("beforeend", '<input id="a" value="text"><input id="b"><input id="c" type="file">');`;
  const steps = [
    "a.focus(); a.select(); await user.copy()",
    "b.focus(); await user.paste()",
    'await user.upload(c, new File(["é"], "a.txt"))',
  ];
  const cases = [
    ...steps.map((statement) => ({ statement })),
    returns("c.files[0].text().then((own) => b.value + own)", "texté"),
  ];
  expect(
    await statusesOf(`${script} const [a, b, c] = document.querySelectorAll("input");`, [cases]),
  ).toEqual(cases.map(() => "correct"));
});

test("a page draws the numbers that the seed gives in Node", async () => {
  const drawn = async (call) => (await grade(call)).cases.map(({ checks }) => checks[0].actual);
  const [code, contexts] = [
    "const draw = () => Math.random();",
    [returns("draw()", 2), returns("draw()", 2)],
  ];
  const inNode = await drawn({
    plan: planOf(contexts, { language: "javascript", config: { seed: 7 } }),
    code,
    name: "a.js",
  });
  expect(inNode).toEqual([expect.stringMatching(/^0\.\d+$/), inNode[0]]);
  expect(await drawn(callFor(code, contexts, { seed: 7 }))).toEqual(inNode);
});

test("a page's clocks follow now and instant timers", async () => {
  const script = `const wait = (time) => new Promise((done) => setTimeout(done, time));
    async function hour(read) { const start = read(); await wait(3600000); return Math.round(read() - start); }
    const frame = () => new Promise(requestAnimationFrame);`;
  const cases = [
    returns("new Date().toISOString()", "2001-02-03T04:05:06.000Z"),
    returns('new Intl.DateTimeFormat("en", { year: "numeric" }).format()', "2001"),
    returns("hour(Date.now)", 3_600_000),
    returns("hour(() => performance.now())", 3_600_000),
    returns('hour(() => new Event("x").timeStamp)', 3_600_000),
    returns("frame().then(async (first) => (await frame()) - first > 10)", true),
    { statement: 'await user.click(screen.getByRole("button"))' },
  ];
  const statuses = await statusesOf(script, [cases], { now: "2001-02-03T04:05:06Z", timers: "instant" });
  expect(statuses).toEqual(cases.map(() => "correct"));
});

test("verify refuses each case that layout or pixels decide, and no other", async () => {
  const refused = [
    "button.offsetWidth",
    "button.getBoundingClientRect().top",
    "getComputedStyle(button).width",
    "getComputedStyle(button).boxShadow",
    'document.createElement("canvas").getContext("2d").measureText("a").width',
    "(scrollTo(0, 50), scrollY)",
    "(button.scrollTop = 50, button.scrollTop)",
    "document.createElement('img').complete",
    ...["margin", "border", "background", "font", "flex", "transition"].map(
      (name) => `(button.style.${name} = "inherit", button.style.length)`,
    ),
    '(button.style.gap = "1px", Array.from(button.style))',
  ];
  const expressions = [
    ...refused,
    "getComputedStyle(button).color",
    "(button.offsetWidth, 1)",
    '(button.style.color = "red", button.style.length)',
    '(button.style.cssText = "gap: 1px; top: 0", button.style.top = "", button.style.cssText + getComputedStyle(button).gap)',
  ];
  const script = `const button = document.querySelector("button"), asks = [${expressions.map((own) => `() => String(${own})`)}];`;
  const contextsWith = (values) => values.map((value, index) => returns(`asks[${index}]()`, value));
  const { cases } = await grade(callFor(script, contextsWith(expressions.map(() => "?"))));
  const { plan, code } = callFor(
    script,
    contextsWith(cases.map(({ checks }) => JSON.parse(checks[0].actual))),
  );
  const exercise = Object.fromEntries(Object.entries(code).map(([name, text]) => [`solution/${name}`, text]));
  const { stdout, stderr } = await judge(["verify", setUp({ plan, code, exercise })[0]]);
  expect((stdout + stderr).match(/this case depends on/g), stdout + stderr).toHaveLength(refused.length);
});
