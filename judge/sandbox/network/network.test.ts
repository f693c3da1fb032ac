import { once } from "node:events";
import fs from "node:fs";
import net from "node:net";
import { describe, expect, test } from "vitest";
import { judge, planOf, returns, setUp } from "../../testing/command.ts";
import { project } from "../../testing/folders.ts";
import { atBothLevels } from "../../testing/levels.ts";

const GET = `const get = (url, options) => fetch(url, options).then((reply) => reply.text(), (error) => error.name);`;
const inJavaScript = (config = {}) => ({ language: "javascript", config });

/** This package and all that it needs, as an exercise's files. */
function installed(name, files = {}) {
  const root = `node_modules/${name}`;
  if (`${root}/package.json` in files || !fs.existsSync(project.path(root))) return files;
  const names = fs
    .readdirSync(project.path(root), { recursive: true })
    .filter((own) => /\.([cm]?js|json)$/.test(own) && !/(^|\/)(test|examples?|benchmarks?)\//.test(own))
    .map((own) => `${root}/${own}`)
    .filter((own) => fs.statSync(project.path(own)).isFile());
  for (const own of names) files[own] = project.read(own);
  for (const own of names.filter((one) => one.endsWith("/package.json")))
    for (const needed of Object.keys(JSON.parse(files[own]).dependencies ?? {})) installed(needed, files);
  return files;
}

/** The same list of notes, three times. Each declares `app`. */
const APPS = {
  http: `const notes = [];
    const app = require("node:http").createServer(async (request, response) => {
      let body = "";
      for await (const part of request) body += part;
      const send = (status, value) => response.writeHead(status, { "content-type": "application/json", "x-count": notes.length }).end(JSON.stringify(value));
      if (request.url === "/never") return;
      if (request.url !== "/notes") return send(404, {});
      if (request.method === "GET") return send(200, notes);
      notes.push(JSON.parse(body));
      send(201, notes.at(-1));
    });`,
  express: `const notes = [], express = require("express"), app = express();
    app.use(express.json());
    app.get("/notes", (request, response) => response.set("x-count", notes.length).json(notes));
    app.post("/notes", (request, response) => { notes.push(request.body); response.status(201).json(request.body); });
    app.get("/never", () => {});`,
  fastify: `const notes = [], app = require("fastify")();
    app.get("/notes", async (request, reply) => (reply.header("x-count", notes.length), notes));
    app.post("/notes", async (request, reply) => { notes.push(request.body); reply.code(201); return request.body; });
    app.get("/never", () => {});`,
};

atBothLevels(({ grade }) => {
  describe.for([
    ["in Node", {}],
    ["in a page", { page: "blank" }],
  ])("the plan's replies %s", ([, config]) => {
    test("go by method, path, host and query", async () => {
      const network = {
        "GET /a": { text: "path" },
        "GET /a?x=1&y=2": { text: "query" },
        "GET https://one.example/a": { text: "address" },
        "POST /a": { json: { n: [1, null] } },
        "GET /old": { status: 302, headers: { location: "/a" } },
        "GET /é": { text: "accent" },
      };
      const cases = [
        returns('get("/a")', "path"),
        returns('get("https://two.example/a?x=2")', "path"),
        returns('get("/a?y=2&x=1")', "query"),
        returns('get("https://one.example/a")', "address"),
        returns('get("/a", { method: "POST" })', '{"n":[1,null]}'),
        returns('get("/old")', "path"),
        returns('get("/é")', "accent"),
        returns('get("/a", { method: "PUT" })', "TypeError"),
        returns('get("/a/b")', "TypeError"),
        returns(
          'new Promise((done) => { const x = new XMLHttpRequest(); x.open("GET", "/a"); x.onload = () => done(x.responseText); x.send(); })',
          "path",
        ),
      ];
      const plan = planOf([cases], inJavaScript({ ...config, network }));
      expect((await grade({ plan, code: GET, name: "mine.js" })).statuses).toEqual(
        cases.map(() => "correct"),
      );
    });

    test("of a tab or a context go first, and stay there with its requests", async () => {
      const context = (a, secret, more = {}) => ({
        ...more,
        testcases: [
          returns("requests.length", 0),
          returns('get("/a", { method: "POST", body: "sent" })', a),
          returns('get("/secret")', secret),
          returns("requests[0]", { method: "POST", url: "/a", body: "sent" }),
        ],
      });
      const reply = (text) => ({ "POST /a": { text } });
      const hidden = {
        hidden: true,
        config: { network: { ...reply("context"), "GET /secret": { text: "classified" } } },
      };
      const tabs = [
        {
          tab: "one",
          config: { network: reply("tab") },
          contexts: [context("context", "classified", hidden), context("tab", "TypeError")],
        },
        { tab: "two", contexts: [context("plan", "TypeError")] },
      ];
      const plan = { ...inJavaScript({ ...config, network: reply("plan") }), tabs };
      const report = await grade({ plan, code: GET, name: "mine.js" });
      expect(report.statuses).toEqual(Array(12).fill("correct"));
      expect(JSON.stringify(report)).not.toContain("classified");
    });
  });

  test("a context without replies gets nothing of the one before it", async () => {
    const names = "[typeof XMLHttpRequest, typeof requests]";
    const without = {
      testcases: [returns(names, ["undefined", "undefined"]), returns("refusal()", "ERR_ACCESS_DENIED")],
    };
    const withReplies = {
      config: { network: { "GET /a": { text: "a" } } },
      testcases: [
        returns('get("/a")', "a"),
        returns("[XMLHttpRequest.mark, (XMLHttpRequest.mark = 1)].join()", ",1"),
      ],
    };
    const plan = {
      ...inJavaScript(),
      tabs: [{ tab: "t", contexts: [without, withReplies, withReplies, without] }],
    };
    const code = `${GET} async function refusal() { try { await fetch("/a"); } catch (error) { return error.code; } }`;
    expect((await grade({ plan, code, name: "mine.js" })).statuses).toEqual(Array(8).fill("correct"));
  });

  describe.for(Object.keys(APPS))("a server of %s", (kind) => {
    const gradeApp = (ending, contexts) =>
      grade({
        plan: planOf(contexts, inJavaScript(kind === "http" ? {} : { packages: [kind] })),
        code: `${APPS[kind]}\n${GET}\n${ending}`,
        name: "mine.js",
        exercise: kind === "http" ? {} : installed(kind),
      });
    const note = { text: "Thé" };
    const post = { request: "POST /notes", json: note, response: { status: 201, json: note } };
    const list = (json) => ({
      request: "GET /notes",
      response: { json, headers: { "X-Count": String(json.length), "content-type": "application/json" } },
    });

    test.for(["app.listen({ port: 3000 });", "module.exports = app;"])(
      "keeps its state for one context, with %s",
      async (ending) => {
        const { statuses } = await gradeApp(ending, [
          [post, list([note]), { request: "GET /other", response: { status: 404 } }],
          [list([]), list([note])],
        ]);
        expect(statuses).toEqual(["correct", "correct", "correct", "correct", "wrong"]);
      },
    );

    test("can be fetched from on its own port, and a silent route costs only its context", async () => {
      const { statuses, cases } = await gradeApp("app.listen({ port: 3000 });", [
        { request: "GET /never", response: { status: 200 } },
        [post, returns('get("http://localhost:3000/notes")', JSON.stringify([note]))],
      ]);
      expect(statuses).toEqual([expect.not.stringMatching(/correct|internal/), "correct", "correct"]);
      expect(JSON.stringify(cases[0])).toMatch(/no response/);
    });
  });

  test("a server can start late, close and listen again, and Node's clients reach it", async () => {
    const code = `const http = require("http"), { once } = require("events");
      const server = http.createServer((request, response) => response.end(request.url));
      setTimeout(() => server.listen(process.env.PORT || "8080"), 50);
      const read = (url) => new Promise((done) => http.get(url, (reply) => reply.on("data", (data) => done(String(data)))));
      const taken = async () => (await once(http.createServer().listen(8080), "error"))[0].code;
      async function again() { await new Promise((done) => server.close(done)); await once(server.listen(0), "listening"); return read("http://127.0.0.1:" + server.address().port + "/c"); }`;
    const cases = [
      { statement: "server.listening || (await once(server, 'listening'))" },
      { request: "GET /a?b=é", response: { text: "/a?b=%C3%A9" } },
      returns('read("http://localhost:8080/b")', "/b"),
      returns("taken()", "EADDRINUSE"),
      returns("again()", "/c"),
    ];
    const { statuses } = await grade({ plan: planOf([cases], inJavaScript()), code, name: "mine.js" });
    expect(statuses).toEqual(cases.map(() => "correct"));
  });

  test("a file without a server is told so", async () => {
    const plan = planOf([{ request: "GET /", response: { status: 200 } }], inJavaScript());
    const { cases } = await grade({ plan, code: "const n = 1;", name: "mine.js" });
    expect([cases[0].status, cases[0].hints[0].text]).toEqual(["wrong", expect.stringMatching(/server/)]);
  });

  test("a port of the machine is neither reached nor taken", async (context) => {
    let connections = 0;
    const ours = net.createServer((socket) => (connections++, socket.destroy())).listen(0, "127.0.0.1");
    await once(ours, "listening");
    context.onTestFinished(() => void ours.close());
    const { port } = ours.address();
    const url = `http://127.0.0.1:${port}/`;
    const attempts = [
      `fetch("${url}")`,
      `fetch("http://localhost:3000/redirect")`,
      `reach(http.get("${url}"), "response")`,
      `reach(require("https").get("https://127.0.0.1:${port}/"), "response")`,
      `reach(require("http2").connect("${url}"), "connect")`,
      `reach(net.connect(${port}, "127.0.0.1"), "connect")`,
      `reach(new net.Socket().connect(${port}, "127.0.0.1"), "connect")`,
      `reach(require("tls").connect(${port}, "127.0.0.1"), "connect")`,
    ];
    const code = `const http = require("http"), net = require("net"), { once: reach } = require("events");
      http.createServer((request, response) => response.writeHead(302, { location: "${url}" }).end()).listen(3000);
      const attempt = async (work) => { try { await work(); return "reached"; } catch (error) { return error.code ?? error.message; } };
      // A real socket could not have this port, since the test's server has it.
      async function share() { await reach(http.createServer((request, response) => response.end("inside")).listen(${port}, "127.0.0.1"), "listening"); return (await fetch("${url}")).text(); }`;
    const cases = [
      ...attempts.map((own) =>
        returns(`attempt(() => ${own})`, own.startsWith("fetch") ? "fetch failed" : "ERR_ACCESS_DENIED"),
      ),
      returns("share()", "inside"),
    ];
    const inNode = await grade({ plan: planOf(cases, inJavaScript()), code, name: "mine.js" });
    expect(inNode.statuses).toEqual(cases.map(() => "correct"));

    const fromPage = [
      returns(`fetch("${url}").catch((error) => error.name)`, "TypeError"),
      returns(
        `new Promise((done) => { const x = new XMLHttpRequest(); x.open("GET", "${url}"); x.onerror = () => done(x.status); x.send(); })`,
        0,
      ),
      returns(
        `new Promise((done) => { new WebSocket("ws://127.0.0.1:${port}").onerror = () => done(0); })`,
        0,
      ),
    ];
    const html = `<link rel="stylesheet" href="${url}"><script src="${url}"></script><img src="${url}"><iframe src="${url}"></iframe>`;
    const plan = planOf([fromPage], inJavaScript({ page: "index.html" }));
    expect((await grade({ plan, code: { "index.html": html } })).statuses).toEqual(
      fromPage.map(() => "correct"),
    );
    expect(connections).toBe(0);
  });
});

test.for([
  ['network: { "/users": {} }', /a method and a path/],
  ['network: { "GET users": {} }', /a method and a path/],
  ['network: { "GET /a": { status: 99 } }', /status/],
  ['network: { "GET /a": { status: 101 } }', /status/],
  ['network: { "GET /a": { json: 1, text: a } }', /json.*text|text.*json/],
  ['network: { "GET /a": { body: a } }', /unknown key "body"/],
  ['network: { "GET /a": { headers: { "a b": c } } }', /name of a header/],
  ['network: { "GET /a": { headers: { a: é } } }', /ASCII/],
  ['testcases: [{ request: "GET http://one.example/", response: { status: 200 } }]', /only its path/],
  ['testcases: [{ request: "GET /", response: {} }]', /at least one/],
  ['testcases: [{ request: "GET /", return: 1 }]', /takes "response"/],
  ['testcases: [{ expression: "f()", response: { status: 200 } }]', /belongs with a "request"/],
])("a plan with %s is refused at its line", async ([line, message]) => {
  const context = line.startsWith("network")
    ? `config: { ${line} }\n        testcases: [{ expression: f(), return: 1 }]`
    : line;
  const plan = `tabs:\n  - tab: t\n    contexts:\n      - ${context}\n`;
  const { exitCode, stderr } = await judge(["grade", ...setUp({ plan, code: "const f = () => 1;" })]);
  expect([exitCode, stderr]).toEqual([2, expect.stringMatching(/testplan\.yaml:4\b/)]);
  expect(stderr).toMatch(message);
});
