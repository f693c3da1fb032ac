// Plain cases on a page: which files load, and what a student is told.
import { describe, expect, test } from "vitest";
import { grade, gradeAs, judge, planOf, reportOf, returns } from "../../testing/command.ts";
import { folderWith } from "../../testing/folders.ts";
import { REACT, gradeWithPackages, html } from "../../testing/pages.ts";
import { siteWith } from "../../testing/site.ts";

const paged = (contexts, config = {}) =>
  planOf(contexts, { language: "typescript", config: { page: "index.html", ...config } });
const COUNTER = '<form><button id="up">More</button></form><p class="count">0</p>';
const GIVEN = { "support/index.html": html(`${COUNTER}<script src="js/counter.js"></script>`) };
const CLICK = { statement: 'await user.click(screen.getByRole("button", { name: "More" }))' };
const PLAN = paged([[CLICK, returns('texts(".count")', ["1"])]]);
const RIGHT = `const count = document.querySelector(".count");
document.getElementById("up").addEventListener("click", (event) => {
  event.preventDefault();
  count.textContent = Number(count.textContent) + 1;
});`;

describe("the files", () => {
  test.for([
    { "js/counter.js": RIGHT },
    { "anything.js": RIGHT },
    { "work/js/counter.ts": RIGHT, "work/js/old.js": "throw 1" },
    { "counter.js": RIGHT, "index.html": "<p>This one is not opened</p>" },
  ])("the teacher's page finds its script in %j", async (code) => {
    expect((await grade({ plan: PLAN, exercise: GIVEN, code })).statuses).toEqual(["correct", "correct"]);
  });

  test("a student's page loads modules that import each other, beside the course's tests", async () => {
    const code = {
      "site/index.html": html('<p></p><script type="module" src="/main.js"></script>'),
      "site/main.ts":
        'import { word } from "./lib/word.js";\ndocument.querySelector("p")!.textContent = word;',
      "site/lib/word.ts": 'export const word: string = "here";',
      "site/test/page.js": 'require("a-package-of-the-course");',
    };
    expect((await grade({ plan: paged([returns('texts("p")', ["here"])]), code })).status).toBe("correct");
  });

  test("a hand-in without the page is told its name", async () => {
    const { status, annotations } = await grade({ plan: PLAN, code: RIGHT, name: "a.js" });
    expect([status, annotations[0].text]).toEqual([
      "compilation error",
      expect.stringContaining("index.html"),
    ]);
  });

  test("inline code has the page's lines, and counts for rules", async () => {
    const code = html(
      '<button onclick="go()">More</button>\n<script>\nfunction go() {\n  for (;;) missing();\n}</script>',
    );
    const { cases, annotations } = await grade({
      plan: paged([[{ ...CLICK, weight: 1 }]], { forbid: ["loops"] }),
      code,
      name: "index.html",
    });
    expect(cases[0].place).toMatchObject({ file: "index.html", line: 6 });
    expect(annotations.map(({ file, line }) => [file, line])).toEqual([
      ["index.html", 6],
      ["index.html", 6],
    ]);
  });

  test("a case means the judge's user, and the submission has none of the judge's names", async () => {
    const code = 'const user = "Ann";\nconst seen = [typeof within, typeof texts];\nconst render = () => 7;';
    const cases = [
      returns("[typeof user.click, submission.user, seen, render()]", [
        "function",
        "Ann",
        ["undefined", "undefined"],
        7,
      ]),
    ];
    expect((await grade({ plan: paged(cases), exercise: GIVEN, code, name: "a.js" })).status).toBe("correct");
  });

  test("the checker knows the DOM only with a page", async () => {
    const code = "export const title: number = document.title;";
    const errors = async (config) =>
      (
        await grade({
          plan: planOf([returns("1", 1)], {
            language: "typescript",
            config: { typecheck: "error", ...config },
          }),
          code,
        })
      ).annotations[0].text;
    expect(await errors({ page: "blank" })).toMatch(/string.*number/);
    expect(await errors({})).toMatch(/document/);
  });
});

describe("what a page loads as it runs", () => {
  const adding = (address) =>
    `document.body.append(Object.assign(document.createElement("script"), { src: ${address} }));`;
  const WRITES = 'document.querySelector("p")!.textContent = "here";';
  const plan = (config = {}) => paged([returns('texts("p")', ["here"])], config);
  const pageWith = (code) => html(`<p></p><script>${code}</script>`);

  test("a script that is added counts for rules and types, and a file that nothing loads does not", async () => {
    const code = {
      "index.html": pageWith(adding('"parts/a.js"')),
      "parts/a.ts": `${WRITES}\nfor (const n of [1]) n.length;`,
      "old.js": "for (;;) {",
    };
    expect((await grade({ plan: plan(), code })).statuses).toEqual(["correct"]);
    for (const config of [{ forbid: ["loops"] }, { typecheck: "error" }]) {
      const { annotations } = await grade({ plan: plan(config), code });
      const errors = annotations.filter(({ severity }) => severity === "error");
      expect(errors.map(({ file, line }) => [file, line])).toEqual([["parts/a.ts", 2]]);
    }
  });

  test("an address that is all computed means the files whose names the code has", async () => {
    const code = {
      "index.html": pageWith('const name = "a"; import(`./${name}.js`);'),
      "a.ts": `${WRITES}\nexport {};`,
      "old.js": "for (;;) {",
    };
    expect((await grade({ plan: plan(), code })).status).toBe("correct");
  });

  test("the teacher's page adds the student's script, whatever its name", async () => {
    const exercise = { "support/index.html": pageWith(adding('"app.js"')) };
    expect((await grade({ plan: plan(), exercise, code: WRITES, name: "mine.ts" })).status).toBe("correct");
  });

  test.for([
    adding('"lib/write.js"'),
    'import("./lib/" + ["write"][0] + ".js");',
    'fetch("lib/word.json").then((reply) => reply.json()).then((word) => (document.querySelector("p").textContent = word));',
  ])("the student's code gets a file of the teacher's with %s", async (code) => {
    const exercise = {
      "support/index.html": html('<p></p><script src="app.js"></script>'),
      "support/lib/write.ts": WRITES,
      "support/lib/word.json": '"here"',
    };
    expect((await grade({ plan: plan(), exercise, code, name: "app.js" })).status).toBe("correct");
  });
});

test("promise callbacks run after each listener as the user chooses an option", async () => {
  const code = html(`<select><option>a<option>b</select><script>
const heard = [];
for (const type of ["input", "change"])
  for (const target of [document.querySelector("select"), document])
    target.addEventListener(type, async () => { heard.push(type); await null; heard.push("then"); });
</script>`);
  const cases = [
    { statement: 'await user.selectOptions(screen.getByRole("combobox"), "b")' },
    returns('heard.join(" ")', "input then input then change then change then"),
  ];
  expect((await grade({ plan: paged([cases]), code, name: "index.html" })).status).toBe("correct");
});

describe("the feedback", () => {
  test("on null names each search that found nothing, and blames none", async () => {
    const code = `const out = document.querySelector("#out");
document.querySelector(".banner")?.remove();
out.textContent = "x";`;
    const { cases } = await grade({ plan: PLAN, exercise: GIVEN, code, name: "a.js" });
    expect(cases[0].hints[0].text).toMatch(/found nothing for "#out", ".banner"\. Check whether/);
  });

  test.for([
    ["selector-sign", 1, RIGHT.replace('".count"', '"count"')],
    ["id-sign", 2, RIGHT.replace('"up"', '"#up"')],
    ["form-reloads", 2, RIGHT.replace("event.preventDefault();", "")],
    ["handler-called", 2, 'function up() {}\ndocument.querySelector("#up").addEventListener("click", up());'],
  ])("%s", async ([code, line, text]) => {
    const { causes } = await grade({
      plan: PLAN,
      exercise: GIVEN,
      code: text,
      name: "a.js",
      withCauses: true,
    });
    expect(causes).toMatchObject([{ code, line, file: "a.js" }]);
  });

  test("script-too-early", async () => {
    const code = { "index.html": html(COUNTER, '<script src="a.js"></script>'), "a.js": RIGHT };
    const { causes, hintCodes } = await grade({ plan: PLAN, code, withCauses: true });
    expect(causes.map((cause) => [cause.code, cause.line])).toEqual([
      ["script-too-early", 1],
      ["script-too-early", 2],
    ]);
    expect(hintCodes[0]).toEqual(["null-element", "while-loading"]);
  });

  test("a search that rightly finds nothing is no cause", async () => {
    const code = `document.querySelector(".absent")?.remove();\n${RIGHT.replace("+ 1", "+ 2")}`;
    const { status, causes = [] } = await grade({
      plan: PLAN,
      exercise: GIVEN,
      code,
      name: "a.js",
      withCauses: true,
    });
    expect([status, causes]).toEqual(["wrong", []]);
  });

  test("has the steps in words, what is there instead, and the page as text", async () => {
    const attempt = {
      plan: PLAN,
      code: html('<button>Plus</button><img src="x" onerror="void 0">'),
      name: "index.html",
    };
    const [first] = (await grade({ ...attempt, flags: ["--lang", "nl"] })).cases;
    expect(first).toMatchObject({
      step: 'Klik op de knop "More"',
      hints: [{ code: "no-element", text: expect.stringContaining('"Plus"') }],
    });
    const { stdout } = await gradeAs("html", attempt);
    expect(stdout).toContain("&lt;button&gt;Plus");
    expect(stdout).not.toContain("<img");
  });

  test("names the keys that a step presses, and keeps a render in a shortened set-up", async () => {
    const typing = { statement: 'await user.type(document.querySelector("input"), "Tea{Enter}Jam")' };
    const cases = [
      { statement: "void 0" },
      { statement: "render(1)" },
      ...Array(6).fill(typing),
      returns("1", 2),
    ];
    const code = html("<input><script>function render() {}</script>");
    const { stdout } = await gradeAs("text", { plan: paged([cases]), code, name: "index.html" });
    expect(stdout).toMatch(/› render\(1\)\s+› …\s+› Type "Tea" \+ Enter \+ "Jam" in input/);
  });

  test("of a hidden case shows no page", async () => {
    const secret = {
      testcases: [{ statement: 'document.body.append("k3y")' }, returns("1", 2)],
      hidden: true,
    };
    const plan = { ...PLAN, tabs: [{ tab: "t", contexts: [secret] }] };
    const { json, status } = await grade({
      plan,
      exercise: GIVEN,
      code: RIGHT,
      name: "a.js",
      withCauses: true,
    });
    expect([status, json.includes("k3y")]).toEqual(["wrong", false]);
  });
});

describe("a component", () => {
  const plan = paged([[{ statement: "render(<List />)" }, CLICK, returns('texts("li")', ["x"])]], REACT);
  const list = (add, handler = "add") => `import { useState } from "react";
import "./List.css";
export function List() {
  const [items, setItems] = useState([]);
  function add() { ${add} }
  return <><button onClick={${handler}}>More</button>{items.map((item) => <li key={item}>{item}</li>)}</>;
}`;

  test.for(["List.js", "List.jsx", "List.tsx"])("runs from %s", async (name) => {
    expect((await gradeWithPackages({ plan, code: list('setItems([...items, "x"]);'), name })).status).toBe(
      "correct",
    );
  });

  test.for([
    [["state-in-place"], list('items.push("x"); setItems(items);')],
    [["state-in-place"], list('const copy = items; copy.push("x"); setItems(copy);')],
    [["handler-called"], list("console.assert(items);", "add()")],
    [[], list('const copy = [...items]; copy.push("y"); setItems(copy);')],
    [[], list('return () => setItems(["y"]);', "add()")],
  ])("gets the causes %j", async ([codes, code]) => {
    const { causes = [], status } = await gradeWithPackages({
      plan,
      code,
      name: "List.jsx",
      withCauses: true,
    });
    expect([status, causes.map((cause) => cause.code)]).toEqual(["wrong", codes]);
  });

  test("hears of the end of a transition", async () => {
    const code = `import { useState } from "react";
export function List() {
  const [[opacity, text], setState] = useState([1, ""]);
  const style = { opacity, transition: "opacity 1ms" };
  return <><button onClick={() => setState([0, ""])}>More</button><li style={style} onTransitionEnd={() => setState([0, "x"])}>{text}</li></>;
}`;
    const cases = [
      { statement: "render(<List />)" },
      CLICK,
      returns('(await screen.findByText("x", {}, { timeout: 60_000 })).tagName', "LI"),
    ];
    expect((await gradeWithPackages({ plan: paged([cases], REACT), code, name: "List.jsx" })).status).toBe(
      "correct",
    );
  });

  test("is refused where the exercise has no React", async () => {
    const { annotations } = await grade({
      plan: planOf([returns("a", 1)]),
      code: "\nconst a = <p></p>;",
      name: "a.jsx",
    });
    expect(annotations).toMatchObject([{ line: 2, text: expect.stringContaining("React") }]);
  });
});

describe("the teacher", () => {
  const exercise = {
    "testplan.yaml": JSON.stringify(PLAN),
    ...GIVEN,
    "solution.js": RIGHT,
    "description.en.md": "# Count",
  };

  test.for([
    [1, "width()", 0],
    [1, "getComputedStyle(document.body).width", "auto"],
    [1, 'document.createElement("canvas").toDataURL()', "data:,"],
    [0, "scrolled()", "done"],
  ])("verify exits with %i for %s", async ([code, expression, value]) => {
    const solution =
      'const width = () => document.body.clientWidth;\nconst scrolled = () => ((document.body.scrollTop = document.body.scrollHeight), "done");';
    const folder = folderWith({
      ...exercise,
      "testplan.yaml": JSON.stringify(
        paged([returns(expression, value), returns("typeof width", "function")]),
      ),
      "solution.js": solution,
    });
    const { exitCode, stdout } = await judge(["verify", folder.root]);
    expect([exitCode, stdout.includes("no layout")], stdout).toEqual([code, code === 1]);
  });

  test.for([
    ["an image's file", 'Object.assign(new Image(), { src: "a.png", onload: done })'],
    ["a permission", "navigator.geolocation.getCurrentPosition(() => {}, done)"],
    ["a sound's or a video's file", 'new Audio("a.mp3").addEventListener("canplaythrough", done)'],
    [
      "speechSynthesis",
      'speechSynthesis.speak(Object.assign(new SpeechSynthesisUtterance("a"), { onend: done }))',
    ],
    [
      "transitionend",
      '(style.cssText = "transition: opacity 1ms; opacity: 0"), addEventListener("transitionend", done)',
    ],
    [
      "opacity in a transition",
      '(style.cssText = "transition: opacity 1s; opacity: 0"), getComputedStyle(document.body).opacity === "0" && done()',
    ],
    [
      "opacity in a transition",
      'document.body.animate({ opacity: 0 }, 99), getComputedStyle(document.body).opacity === "1" && done()',
    ],
  ])("verify refuses a case that depends on %s", async ([subject, start]) => {
    const folder = folderWith({
      ...exercise,
      "testplan.yaml": JSON.stringify(paged([returns("await happens()", true)])),
      "solution.js": `const { style } = document.body;
const happens = () => new Promise((go) => { const done = () => go(true); ${start}; });`,
    });
    const { exitCode, stdout } = await judge(["verify", folder.root]);
    expect([exitCode, stdout.replace(/\s+/g, " ")]).toEqual([
      1,
      expect.stringContaining(`depends on ${subject}`),
    ]);
  });

  test("a hand-out has the page, and grades with it", async () => {
    const folder = folderWith(exercise);
    const out = folderWith().path("out");
    expect((await judge(["pack", "student", folder.root, "--out", out])).exitCode).toBe(0);
    expect((await reportOf([out, folder.path("solution.js")])).status).toBe("correct");
  });

  test("batch and the site take HTML alone", async () => {
    const menu = {
      "testplan.yaml": JSON.stringify(paged([returns('texts("h1")', ["Menu"])])),
      "solution/index.html": "<h1>Menu</h1>",
    };
    const files = Object.fromEntries(
      Object.entries(menu).map(([name, text]) => [`course/menu/${name}`, text]),
    );
    const folder = folderWith({
      ...files,
      "in/ann.html": "<h1>Menu</h1>",
      "in/bo/menu/index.html": "<h1>Other</h1>",
    });
    await judge(["batch", "course/menu", "in", "--out", "out"], { cwd: folder.root });
    expect(folder.read("out/grades.csv")).toMatch(/ann,.*correct[^]*bo,.*wrong/);
    const ann = await (await siteWith(files)).person("ann");
    const sent = await ann.send("/api/submissions", {
      exercise: "menu",
      files: { "index.html": "<h1>Menu</h1>" },
    });
    expect((await ann.report(sent.json().id)).status).toBe("correct");
  });
});
