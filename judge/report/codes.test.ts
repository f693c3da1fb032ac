import { expect, test } from "vitest";
import { project } from "../testing/folders.ts";
import { neverBegan } from "./checks.ts";
import { HINT_CODES, MESSAGE_CODES } from "./codes.ts";
import { causeOf } from "./digest.ts";

/** The codes in the first column of the table under a heading. */
function listedUnder(heading) {
  const section = project
    .read("reference/scripting/report.md")
    .split(`\n## ${heading}\n`)[1]
    .split("\n## ")[0];
  const cells = [...section.matchAll(/^\| (`.*?) \|/gm)].map(([, cell]) => cell);
  return cells.flatMap((cell) => cell.replaceAll("`", "").trim().split(", "));
}

test.for([
  ["Hints", HINT_CODES],
  ["Messages", MESSAGE_CODES],
])("the manual lists every code under %s, and no other", ([heading, table]) => {
  expect(listedUnder(heading).sort()).toEqual(Object.keys(table).sort());
});

test.for(["from-a-later-release", "constructor"])("the unknown code %s is a cause by its text", (code) => {
  const testCase = { status: "wrong", checks: [], hints: [{ code, text: "Look here." }] };
  expect([causeOf(testCase), neverBegan(testCase)]).toEqual(["Look here.", false]);
});
