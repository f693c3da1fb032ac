// A plain case's verdict must be the one that Chromium would give. So Chromium says what each case expects.
import { expect, test } from "vitest";
import { newComputer } from "../../testing/browser.ts";
import { grade, planOf } from "../../testing/command.ts";
import { PAGE_TOPICS, pagesOn } from "../../testing/small-pages.ts";
import { PAGE_ORIGIN } from "../../value/environment.ts";

const REPLIES = {
  "GET /api/users": { json: [{ name: "Ann" }, { name: "Zoë" }], headers: { "x-total": "2" } },
  "POST /api/users": { status: 201, json: { id: 3 } },
  "DELETE /api/users/1": { status: 204 },
  "GET /api/text": { text: "plain" },
  "GET /api/gone": { status: 404, text: "gone" },
  "GET /api/busy": { status: 503, text: "busy" },
  "GET https://weather.example/now": { json: { degrees: 7 } },
};
const TYPES = { html: "text/html", js: "text/javascript", css: "text/css", json: "application/json" };

/** Each step as a case takes it, and as Chromium's user does. */
const STEPS = {
  click: [(at) => `user.click(${at})`, (page, at) => page.click(at, { force: true })],
  dblclick: [(at) => `user.dblClick(${at})`, (page, at) => page.dblclick(at, { force: true })],
  hover: [(at) => `user.hover(${at})`, (page, at) => page.hover(at, { force: true })],
  clear: [(at) => `user.clear(${at})`, (page, at) => page.fill(at, "")],
  select: [
    (at, text) => `user.selectOptions(${at}, ${text})`,
    (page, at, text) => page.selectOption(at, text),
  ],
  press: [
    (_, __, key) => `user.keyboard("{${key}}")`,
    (page, key) => page.press(":focus, body:not(:focus-within)", key),
  ],
  type: [
    (at, text) => `user.type(${at}, ${text})`,
    async (page, at, text) => {
      await page.click(at, { force: true });
      await page.keyboard.type(text);
    },
  ],
};

const asText = (expression) => `(async () => JSON.stringify([await (${expression})]))()`;

/** Answers every request itself, so that none leaves the browser. */
function serve(route, files) {
  const [request, url] = [route.request(), new URL(route.request().url())];
  const reply = REPLIES[`${request.method()} ${url.pathname}`] ?? REPLIES[`GET ${url.origin}${url.pathname}`];
  if (reply) {
    const contentType = reply.text && "text/plain; charset=utf-8";
    return route.fulfill({ ...reply, body: reply.text, contentType });
  }
  const body = url.origin === PAGE_ORIGIN ? files[url.pathname.slice(1)] : undefined;
  const contentType = `${TYPES[url.pathname.split(".").at(-1)]}; charset=utf-8`;
  return body === undefined ? route.abort() : route.fulfill({ body, contentType });
}

async function inChromium(pages, files, context) {
  const computer = await newComputer(context, { viewport: { width: 1024, height: 768 }, timezoneId: "UTC" });
  await computer.route("**", (route) => serve(route, files));
  const tab = await computer.newPage();
  let errors = [];
  tab.on("pageerror", ({ name }) => errors.push(name));
  tab.on("dialog", (dialog) => dialog.accept());
  const results = [];
  for (const { address, steps, expression } of pages) {
    errors = [];
    await tab.goto(PAGE_ORIGIN + address);
    for (const [verb, selector, text] of steps) {
      await STEPS[verb][1](tab, selector, text);
      await tab.waitForLoadState();
    }
    const value = await tab
      .evaluate(
        `new Promise((go) => setTimeout(go)).then(() => ${asText(expression)}).finally(() => (localStorage.clear(), sessionStorage.clear()))`,
      )
      .catch(String);
    results.push({ value, error: errors[0] });
    // The next page must not open under the pointer.
    if (steps.length > 0) await tab.mouse.move(-1, -1);
  }
  return results;
}

function casesFor({ address, steps, expression }, { value }) {
  const statements = steps.map(([verb, selector, text]) =>
    STEPS[verb][0](`document.querySelector(${JSON.stringify(selector)})`, JSON.stringify(text), selector),
  );
  return [
    { statement: `location.href = "${address}"` },
    ...statements.map((own) => ({ statement: `await ${own}` })),
    { expression: asText(expression), return: value },
  ];
}

/** The topics share the machine with each other. */
const PATIENCE = { timeout: 900_000 };

test.concurrent.for(PAGE_TOPICS)("pages on %s match Chromium", PATIENCE, async (topic, context) => {
  const pages = pagesOn(topic);
  const files = Object.assign({}, ...pages.map((page) => page.files));
  const expected = await inChromium(pages, files, context);
  // One grading takes all pages, as the parts of one site.
  const start = pages.map(({ address }) => `<a href="${address}"></a>`).join("");
  const config = { page: "start.html", network: REPLIES, totalTimeLimit: 600 };
  const { tabs, annotations, status } = await grade({
    plan: planOf(
      pages.map((page, index) => casesFor(page, expected[index])),
      { language: "javascript", config },
    ),
    code: { ...files, "start.html": `<!doctype html>${start}` },
  });
  expect(status, JSON.stringify(annotations)).not.toBe("compilation error");
  expect(tabs[0].contexts.length).toBe(pages.length);
  const differences = tabs[0].contexts.flatMap(({ cases }, index) => {
    const { value, error } = expected[index];
    const thrown = cases.find(({ status }) => status === "runtime error")?.checks.at(-1)?.actual;
    const { status: own, checks } = cases.at(-1);
    const isSame = own === "correct" && thrown?.split(":")[0] === error;
    return isSame
      ? []
      : `${pages[index].name}\n  Chromium: ${value} ${error ?? ""}\n  judge:    ${checks[0]?.actual} ${own} ${thrown ?? ""}`;
  });
  expect(differences.length, differences.join("\n")).toBe(0);
});
