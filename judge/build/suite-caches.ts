// Writes the code caches of a suite's bundles. It runs in a Node with the child's flags, since V8 takes no other cache.
import fs from "node:fs";
import path from "node:path";
import v8 from "node:v8";
import vm from "node:vm";
import { writeCodeCache } from "../files/code-cache.ts";
import type { PageHooks, PageLibrary } from "../sandbox/page-protocol.ts";
import { CHILD_FOLDER } from "../sandbox/protocol.ts";
import { SUITE_CACHE_FOLDER, SUITE_FOLDER, SUITE_LIBRARIES, cacheName } from "../sandbox/suite-protocol.ts";

const home = path.join("dist", CHILD_FOLDER);
fs.mkdirSync(path.join(home, SUITE_CACHE_FOLDER), { recursive: true });
const OURS = ["runner", "recorder", "tracer"];
const isForPages = process.argv.includes("--pages");

/** Runs what every page needs, so that V8 has compiled it. */
async function openPage({ openTab }: PageLibrary): Promise<void> {
  const text =
    "<style>p { margin: 0 }</style><form><input><button>a</button></form><p id=a></p><script src=a.js></script>";
  const hooks = { run() {}, workerScript() {}, enter() {}, fetch, xhrFor() {} } as PageHooks;
  const tab = await openTab(
    { start: "a.html", files: [{ path: "a.html", name: "a.html", text }], scripts: [] },
    hooks,
    false,
  );
  await tab.load();
  const document = tab.window.document as {
    querySelector(selector: string): { click(): void; textContent: string };
  };
  document.querySelector("#a").textContent = "a";
  document.querySelector("form button").click();
  tab.outline();
  tab.close();
}

async function writeCache(name: string): Promise<void> {
  const source = fs.readFileSync(path.join(home, SUITE_FOLDER, `${name}.cjs`));
  // A run uses most of our own bundles, and of a library little more than what loads it.
  const isOurs = OURS.includes(name);
  if (isOurs) v8.setFlagsFromString("--no-lazy");
  const script = new vm.Script(source.toString("latin1"), { filename: `judge/${name}` });
  v8.setFlagsFromString("--lazy");
  if (!isOurs) {
    const library = script.runInThisContext()(require, () => false, {});
    const { expect, chai, makeExpect } = library;
    if (name === "jsdom") await openPage(library);
    for (const own of [expect, makeExpect?.().expect]) {
      own?.extend({});
      own?.([1]).toEqual([1]);
      own?.(1).toBe(1);
    }
    expect?.extractExpectedAssertionsErrors();
    chai?.expect([1]).to.deep.equal([1]);
  }
  writeCodeCache(
    path.join(home, SUITE_CACHE_FOLDER, cacheName(name, process.execArgv)),
    source,
    script.createCachedData(),
  );
}

async function writeAll(): Promise<void> {
  for (const name of [...OURS, ...SUITE_LIBRARIES])
    if (isForPages || (name !== "jsdom" && name !== "testing")) await writeCache(name);
}

void writeAll();
