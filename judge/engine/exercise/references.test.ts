import { expect, test } from "vitest";
import { folderWith } from "../../testing/folders.ts";
import { readExercise } from "./read.ts";

const CALLS = "tabs: [{ tab: t, testcases: [{ expression: f(), return: 1 }] }]";
const FILES = {
  "alternatives/loose.js": 'import "./shared.js";',
  "alternatives/shared.js": "",
  "alternatives/notes.md": "",
  "alternatives/two/a.js": "",
  "alternatives/two/b.js": "",
  "f.test.js": "test('t', () => {});",
};
const namesUnder = (plan) =>
  readExercise(folderWith({ "testplan.yaml": plan, ...FILES }).root).alternatives.map(({ files }) =>
    files.map(({ name }) => name).join(),
  );

test("a folder in alternatives/ is one solution under a suite, and holds several under calls", () => {
  expect(namesUnder(CALLS)).toEqual(["loose.js,shared.js", "a.js", "b.js"]);
  expect(namesUnder("tabs: [{ tab: t, suite: f.test.js }]")).toEqual(["loose.js,shared.js", "a.js,b.js"]);
});

test("no alternative is read where there is no search for causes", () => {
  expect(namesUnder(`config: { diagnosis: "off" }\n${CALLS}`)).toEqual([]);
});
