// The live preview of a page, in Chromium.
import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import { expect, onTestFinished, test } from "vitest";
import { newComputer } from "../../../testing/browser.ts";
import { project } from "../../../testing/folders.ts";
import { eventually, siteWith } from "../../../testing/site.ts";
import { expectAccessible, press, tabAt, textOf, writeCode } from "../../../testing/site-pages.ts";

const planWith = (config, testcase = '{ expression: texts("p"), return: [Hi] }') => `language: typescript
config: ${config}
tabs:
  - { tab: shown, testcases: [${testcase}] }
  - tab: secret
    hidden: true
    config: { network: { GET /names: { json: [80413] } } }
    testcases: [{ statement: 'location.href = "secret.html"' }]
`;
const GIVEN = {
  "course/e/testplan.yaml": planWith("{ page: index.html, network: { GET /names: { json: [Ada] } } }"),
  "course/e/support/index.html":
    '<link rel="stylesheet" href="a.css"><input><p></p><script src="app.js"></script>',
  "course/e/support/a.css": "p { color: rgb(1, 2, 3) }",
  "course/e/support/secret.html": "80413",
  "course/e/solution.ts": 'document.querySelector("p")!.textContent = "Hi"; // from-the-reference',
};
const SHOW = 'const show = (text: unknown) => (document.querySelector("p")!.textContent = String(text));\n';
const PIXEL = Buffer.from("R0lGODlhAgABAIAAAAAAAP///yH5BAEAAAAALAAAAAACAAEAAAICBAoAOw==", "base64");

async function atPage(context, files, prepare = () => {}) {
  const site = await siteWith({
    "course/course.yaml": "title: Web\nseries: [{ title: One, exercises: [e] }]",
    ...files,
  });
  prepare(site);
  const ann = await site.account("ann");
  const page = await tabAt(await newComputer(context, { viewport: { width: 1366, height: 700 } }), ann.link);
  const frame = page.frameLocator("#frames iframe:only-child");
  return { site, page, frame, open: () => page.goto(`${site.url}/exercises/e`) };
}

const shownIn = (frame, selector = "p") =>
  eventually(() =>
    frame
      .locator(selector)
      .innerText({ timeout: 1000 })
      .catch(() => undefined),
  );

test("the teacher's page follows the code, and an error or an endless loop names its line", async (context) => {
  const { page, frame, open } = await atPage(context, GIVEN);
  const answers = [];
  page.on("response", (own) => own.url().endsWith("/preview") && answers.push(own.text()));
  await open();
  await writeCode(
    page,
    `${SHOW}fetch("/names").then((reply) => reply.json()).then(show);\ndocument.querySelector("input")!.focus();`,
  );
  await shownIn(frame).toBe("Ada");
  expect(await frame.locator("p").evaluate((own) => getComputedStyle(own).color)).toBe("rgb(1, 2, 3)");
  expect(await page.evaluate("document.activeElement.className")).toContain("cm-content");

  await writeCode(page, `${SHOW}show(`);
  await textOf(page, "#preview-note").toMatch(/cannot show your newest code\. submission\.ts:2/);
  await shownIn(frame).toBe("Ada");
  await writeCode(
    page,
    `interface A {\n}\n${SHOW}console.log("<b>", [1]);\nalert(1);\nfor (let i = 0; i < 1; ) show(i);`,
  );
  await textOf(page, "#console").toMatch(
    /^<b> \[1\]\s+alert: 1\s+submission\.ts:6: RangeError: This loop ran/,
  );

  await writeCode(page, `${SHOW}show((localStorage.visits = Number(localStorage.getItem("visits")) + 1));`);
  await shownIn(frame).toBe("1");
  await press(page, "Reload the page");
  await shownIn(frame).toBe("2");
  await press(page, "Clear its storage");
  await shownIn(frame).toBe("1");
  expect((await Promise.all(answers)).join()).not.toMatch(/80413|secret|from-the-reference/);
  await writeCode(page, `${SHOW}document.querySelector("input")!.remove();\nshow("Hi");`);
  await shownIn(frame).toBe("Hi");
  await expectAccessible(page);
});

test("the frame has no network, none of our cookies and no way into our page", async (context) => {
  const asked = [];
  const server = http
    .createServer((request, reply) => (asked.push(request.url), reply.end()))
    .listen(0, "127.0.0.1");
  server.on("upgrade", (request, socket) => (asked.push(request.url), socket.destroy()));
  onTestFinished(() => void server.close());
  await once(server, "listening");
  const other = `127.0.0.1:${server.address().port}`;
  const { site, page, frame, open } = await atPage(context, GIVEN);
  await open();
  await writeCode(
    page,
    `${SHOW}const loads = (own: any, src: string) => new Promise((onload, onerror) => document.body.append(Object.assign(own, { onload, onerror, src })));
Promise.allSettled([
  fetch("http://${other}/fetch", { mode: "no-cors" }),
  fetch("${site.url}/account", { credentials: "include", mode: "no-cors" }),
  loads(new Image(), "http://${other}/image"),
  loads(document.createElement("script"), "http://${other}/script"),
  new Promise((onopen, onerror) => Object.assign(new WebSocket("ws://${other}/socket"), { onopen, onerror })),
  (async () => parent.document.title)(),
  (async () => (top!.location = "http://${other}/top"))(),
  (async () => window.open("http://${other}/window")!.name)(),
]).then((all) => show([origin, document.cookie, ...new Set(all.map(({ status }) => status))]));
document.querySelector("p")!.onclick = () => (location.href = "http://${other}/itself");`,
  );
  await shownIn(frame).toBe("null,,rejected");
  await frame.locator("p").click();
  await eventually(() => page.troubles.join()).toContain("frame-src");
  expect(asked).toEqual([]);
});

test("a student's own pages have their modules, styles, images and links", async (context) => {
  const { page, frame, open } = await atPage(context, {
    "course/e/testplan.yaml": planWith("{ page: index.html }"),
    "course/e/starter/index.html":
      '<!doctype html><link rel="stylesheet" href="css/a.css"><p></p><img alt="" src="dot.gif"><a href="more/b.html">On</a><script type="module" src="js/app.js"></script>',
    "course/e/starter/more/b.html":
      '<form><button>Send</button></form><p></p><script>document.querySelector("p").append(++sessionStorage.n || (sessionStorage.n = 1))</script>',
    "course/e/starter/css/a.css": '@import "b.css";',
    "course/e/starter/css/b.css": "p { background: url(../dot.gif) }",
    "course/e/starter/js/app.ts":
      'import { word } from "./word.js";\nimport("./word.js").then((own) => document.querySelector("p")!.append(word, own.word));',
    "course/e/starter/js/word.ts": 'export const word: string = "Hé";',
    "course/e/starter/dot.gif": PIXEL,
  });
  await open();
  await shownIn(frame).toBe("HéHé");
  expect(await frame.locator("img").evaluate((own) => own.naturalWidth)).toBe(2);
  expect(await frame.locator("p").evaluate((own) => getComputedStyle(own).backgroundImage)).toContain(
    "blob:",
  );
  await frame.getByText("On").click();
  await shownIn(frame).toBe("1");
  await frame.getByText("Send").click();
  await shownIn(frame).toBe("2");
  expect(page.troubles).toEqual([]);
});

test("a student who must write the page starts with an empty one, and can run and submit it alone", async (context) => {
  const { page, frame, open } = await atPage(context, {
    "course/e/testplan.yaml": planWith("{ page: index.html }"),
  });
  await open();
  await textOf(page, "#file-tabs").toBe("index.html");
  await writeCode(page, "<p>Hi</p>");
  await shownIn(frame).toBe("Hi");
  await press(page, "Run");
  await textOf(page, "#trial-result").not.toBe("");
  await press(page, "Submit");
  await textOf(page, "#feedback").toContain("Correct");
});

test("a component shows as the first visible case renders it", async (context) => {
  const plan = planWith(
    "{ page: blank, packages: [react, react-dom] }",
    "{ statement: 'render(<Counter start={3} />)' }",
  );
  const { site, page, frame, open } = await atPage(
    context,
    { "course/e/testplan.yaml": planWith("{ page: blank }") },
    ({ folder }) => {
      fs.symlinkSync(project.path("node_modules"), folder.path("course/node_modules"));
      folder.write({ "course/e/testplan.yaml": plan });
    },
  );
  await eventually(async () => (await page.request.get(`${site.url}/exercises/e`)).text()).toContain(
    "hasJsx",
  );
  const sizes = [];
  page.on("response", async (own) => own.url().endsWith("/preview") && sizes.push((await own.text()).length));
  await open();
  const counter = (step) => `import { useState } from "react";
export function Counter({ start }: { start: number }) {
  const [count, setCount] = useState(start);
  return <button onClick={() => setCount(count + ${step})}>{count} by ${step}</button>;
}`;
  await writeCode(page, counter(1));
  await shownIn(frame, "button").toBe("3 by 1");
  await writeCode(page, counter(2));
  await shownIn(frame, "button").toBe("3 by 2");
  await frame.locator("button").click();
  await shownIn(frame, "button").toBe("5 by 2");
  // React came once.
  expect(sizes.at(-1)).toBeLessThan(10_000);
});
