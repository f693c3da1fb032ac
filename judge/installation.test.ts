import { once } from "node:events";
import fs from "node:fs";
import path from "node:path";
import { createInterface } from "node:readline";
import { pathToFileURL } from "node:url";
import { describe, expect, onTestFinished, test } from "vitest";
import { UNBUNDLED } from "./installation.ts";
import { planOf, returns, run } from "./testing/command.ts";
import { copyOfProject } from "./testing/copies.ts";
import { folderWith, project } from "./testing/folders.ts";
import { Client } from "./testing/site.ts";

const course = folderWith({
  "exercise/testplan.yaml": JSON.stringify(planOf([returns("f()", 1)])),
  "class/s01.ts": "const f = () => 1;",
});

async function succeed(folder, file, ...args) {
  const { exitCode, stdout, stderr } = await run(file, args, { cwd: folder.root });
  expect(exitCode, stderr).toBe(0);
  return stdout;
}

/** What `batch` keys a stored result on. Only the judge differs between the calls. */
async function keyOf(judge) {
  const out = folderWith();
  const args = [judge.path("dist/judge.cjs"), "batch", "exercise", "class", "--out", out.root];
  await succeed(course, process.execPath, ...args);
  return out.read("receipts/s01.txt").split(" ")[0];
}

async function build(copy) {
  await succeed(copy, "npm", "run", "build");
  return copy;
}

test("a build at another path keeps stored results, until the code changes", async () => {
  const copy = copyOfProject("judge", "exercises", "package.json", "tsconfig.json", "LICENSE");
  const key = await keyOf(project);
  expect(await keyOf(await build(copy))).toBe(key);

  fs.appendFileSync(copy.path("judge/sandbox/child/main.ts"), "Object.keys({}).pop();\n");
  expect(await keyOf(await build(copy))).not.toBe(key);
});

test.for(UNBUNDLED)("another version of %s makes stored results stale", async (name) => {
  // The judge looks for packages from its own folder upwards, so this copy comes before the shared one.
  const copy = copyOfProject();
  const own = `judge/node_modules/${name}`;
  fs.cpSync(project.path("dist"), copy.path("judge/dist"), { recursive: true });
  fs.cpSync(project.path(`node_modules/${name}`), copy.path(own), { recursive: true });
  const judge = { path: (file) => copy.path(`judge/${file}`) };
  const key = await keyOf(judge);

  const manifest = JSON.parse(copy.read(`${own}/package.json`));
  copy.write({ [`${own}/package.json`]: JSON.stringify({ ...manifest, version: "99.0.0" }) });
  expect(await keyOf(judge)).not.toBe(key);
});

const manifest = JSON.parse(project.read("package.json"));

async function tarball() {
  // npm runs `prepare` before it packs, which must not rebuild dist/ under the other tests.
  const copy = copyOfProject(...manifest.files, "LICENSE", ".gitignore");
  copy.write({ "package.json": JSON.stringify({ ...manifest, scripts: {} }) });
  await succeed(copy, "npm", "pack");
  return copy.path(`${manifest.name}-${manifest.version}.tgz`);
}

async function gitUrl() {
  const sources = ["judge", "exercises", "reference", "package.json", "package-lock.json", "tsconfig.json"];
  const copy = copyOfProject(...sources, "LICENSE");
  fs.unlinkSync(copy.path("node_modules"));
  await succeed(copy, "git", "init");
  await succeed(copy, "git", "add", ".");
  await succeed(
    copy,
    "git",
    "-c",
    "user.name=test",
    "-c",
    "user.email=test@example.org",
    "commit",
    "-m",
    "All",
  );
  // npm hands the URL to git without decoding it, and the copy's path has an accent.
  return `git+${decodeURI(pathToFileURL(copy.root).href)}`;
}

/** Uses the judge that is installed in `home`, on an exercise that came with it. */
async function gradesAndServes(home, command) {
  const exercises = `node_modules/${manifest.name}/exercises`;
  const solution = `${exercises}/word-grid/solution.ts`;
  const graded = await succeed(home, command, "grade", `${exercises}/word-grid`, solution);
  expect(JSON.parse(graded)).toMatchObject({ accepted: true, messages: [] });

  for (const [name, file] of [
    ["star-rating", "solution.tsx"],
    ["todo-server", "solution.ts"],
  ])
    await succeed(home, command, "grade", `${exercises}/${name}`, `${exercises}/${name}/${file}`);

  fs.cpSync(home.path(`${exercises}/word-grid`), home.path("course/word-grid"), { recursive: true });
  const serving = run(command, ["serve", "course", "--port", "0"], { cwd: home.root });
  onTestFinished(async () => void (serving.kill("SIGINT"), await serving));
  const started = await Promise.race([
    once(createInterface({ input: serving.stdout }), "line"),
    serving.then(({ stderr }) => expect.unreachable(stderr)),
  ]);
  const [url] = /http:\/\/127\S+$/.exec(String(started));
  const { token, link } = JSON.parse(await succeed(home, command, "user", "ada"));
  const ada = new Client({ url }, { authorization: `Bearer ${token}` });
  expect(await ada.graded("word-grid", home.read(solution))).toMatchObject({ accepted: true, messages: [] });

  const cookies = (await ada.send(new URL(link).pathname)).headers.getSetCookie();
  const cookie = cookies.map((own) => own.split(";")[0]).join("; ");
  const page = await ada.send("/exercises/word-grid", undefined, { cookie });
  const assets = [...page.text.matchAll(/(?:src|href)="(\/[^"]+\.(?:js|css)[^"]*)"/g)];
  expect(assets.join()).toContain("editor");
  for (const [, asset] of assets) expect((await ada.send(asset)).status, asset).toBe(200);
}

test("the npm package holds its notices, and grades and serves with only the dependencies that it declares", async () => {
  const home = folderWith();
  const installed = `node_modules/${manifest.name}`;
  fs.mkdirSync(home.path(installed), { recursive: true });
  await succeed(home, "tar", "-xzf", await tarball(), "-C", installed, "--strip-components=1");
  for (const name of Object.keys(manifest.dependencies)) {
    const link = home.path(`node_modules/${name}`);
    fs.mkdirSync(path.dirname(link), { recursive: true });
    fs.symlinkSync(project.path(`node_modules/${name}`), link);
  }
  expect(home.list(installed)).toContain("LICENSE");
  expect(home.list(`${installed}/dist`)).toEqual(
    expect.arrayContaining(["THIRD-PARTY-NOTICES.txt", "bundles.sha256"]),
  );
  await gradesAndServes(home, home.path(`${installed}/${manifest.bin.judge}`));
});

// These need npm's registry, which `npm test` does not ask of everyone.
describe.runIf(process.env.REQUIRE_TOOLS)("installed by npm", () => {
  test.for([
    ["a tarball", tarball],
    ["a git URL", gitUrl],
  ])("from %s, it grades and serves", { timeout: 900_000 }, async ([, sourceOf]) => {
    const home = folderWith({ "package.json": "{}" });
    await succeed(
      home,
      "npm",
      "install",
      "--allow-git=root",
      "--no-audit",
      "--prefer-offline",
      await sourceOf(),
    );
    await gradesAndServes(home, home.path("node_modules/.bin/judge"));
  });
});
