import fs from "node:fs";
import { expect, test } from "vitest";
import { UNBUNDLED } from "./installation.ts";
import { planOf, returns, run } from "./testing/command.ts";
import { copyOfProject } from "./testing/copies.ts";
import { folderWith, project } from "./testing/folders.ts";

const course = folderWith({
  "exercise/testplan.yaml": JSON.stringify(planOf([returns("f()", 1)])),
  "class/s01.ts": "const f = () => 1;",
});

/** What `batch` keys a stored result on. Only the judge differs between the calls. */
async function keyOf(judge) {
  const out = folderWith();
  const args = [judge.path("dist/judge.cjs"), "batch", "exercise", "class", "--out", out.root];
  const { exitCode, stderr } = await run(process.execPath, args, { cwd: course.root });
  expect(exitCode, stderr).toBe(0);
  return out.read("receipts/s01.txt").split(" ")[0];
}

async function build(copy) {
  const { exitCode, stderr } = await run("npm", ["run", "build"], { cwd: copy.root });
  expect(exitCode, stderr).toBe(0);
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

test("the npm package holds the licence, the notices and the digest of its bundles", async () => {
  // npm runs `prepare` before it packs, which must not rebuild dist/ under the other tests.
  const copy = copyOfProject("dist", "LICENSE", ".gitignore");
  copy.write({
    "package.json": JSON.stringify({ ...JSON.parse(project.read("package.json")), scripts: {} }),
  });
  const { stdout } = await run("npm", ["pack", "--dry-run", "--json"], { cwd: copy.root });
  const [{ files }] = Object.values(JSON.parse(stdout));
  expect(files.map(({ path }) => path)).toEqual(
    expect.arrayContaining(["LICENSE", "dist/THIRD-PARTY-NOTICES.txt", "dist/bundles.sha256"]),
  );
});
