import { expect, test } from "vitest";
import { UNBUNDLED } from "../installation.ts";
import { COMMAND, run } from "../testing/command.ts";
import { folderWith, project } from "../testing/folders.ts";
import { nodeComplaint } from "./node-version.ts";

const enginesOf = (folder) => JSON.parse(project.read(`${folder}/package.json`)).engines.node;

function runAs(version, file) {
  const pretence = `Object.defineProperty(process.versions, "node", { value: "${version}" });`;
  const preload = folderWith({ "version.cjs": pretence }).path("version.cjs");
  return run(process.execPath, ["--require", preload, file, "--version"]);
}

test("the check, `engines` and oxc admit the same versions of Node", () => {
  const oxc = UNBUNDLED.filter((name) => name.startsWith("ox")).map((name) => `node_modules/${name}`);
  expect(new Set([".", ...oxc].map(enginesOf))).toEqual(new Set(["^20.19.0 || >=22.12.0"]));
  const fit = ["20.19.0", "20.20.2", "22.12.0", "23.0.0", "24.1.0", "100.0.0-pre"];
  const unfit = ["8.17.0", "18.20.5", "19.19.0", "20.9.0", "20.18.3", "21.7.3", "22.0.0", "22.11.0"];
  expect([...fit, ...unfit].filter((version) => nodeComplaint(version))).toEqual(unfit);
});

test("on another Node, the command says so in one line and exits 3", async () => {
  expect(await runAs("22.11.0", COMMAND)).toMatchObject({
    exitCode: 3,
    stdout: "",
    stderr: expect.stringMatching(/^The judge does not run on Node 22.11.0. It needs Node 22.12 .*\n$/),
  });
});

test("on another Node, importing the library throws an error without a stack trace", async () => {
  const { stderr, exitCode } = await runAs("21.7.3", project.path("dist/index.js"));
  expect([exitCode, stderr]).toEqual([1, expect.stringContaining("does not run on Node 21.7.3")]);
  expect(stderr).not.toMatch(/^\s+at /m);
});
