import { describe, expect, test } from "vitest";
import { grade, gradeAs, planOf, returns } from "../testing/command.ts";

const textOf = async (attempt) => (await gradeAs("text", attempt)).stdout;

test("each folded call stands under its own set-up", async () => {
  const context = (size) => [{ statement: `row = [${size}]` }, returns(`first(row, ${size})`, size)];
  const plan = planOf([context(1), context(2), returns("first([3], 3)", 3)]);
  expect(await textOf({ plan, code: "function first() {}", name: "mine.js" })).toContain(
    [
      "    The same goes for 2 other cases:",
      "      › let row = [2]",
      "      ✗ first(row, 2)",
      "",
      "      ✗ first([3], 3)",
    ].join("\n"),
  );
});

describe("one wrong letter in a long line", () => {
  const line = "ab".repeat(750);
  const wrong = `${line.slice(0, 900)}X${line.slice(901)}`;
  const attemptOf = (expectation, body) => ({
    plan: planOf([{ expression: "f()", ...expectation }]),
    code: `function f() { ${body} }`,
  });
  const printed = attemptOf({ stdout: line }, `console.log("${wrong}");`);

  test.for([
    ["printed", printed, "line 1, character 901"],
    [
      "among other lines",
      attemptOf({ stdout: `a\n${line}\nb` }, `console.log("a\\n${wrong}\\nb");`),
      "line 2, character 901",
    ],
    ["returned", attemptOf({ return: line }, `return "${wrong}";`), "[900]"],
    ["thrown", attemptOf({ exception: line }, `throw new Error("${wrong}");`), "line 1, character 901"],
  ])("%s gets a caret and a hint", async ([, attempt, place]) => {
    const lines = (await textOf(attempt)).split("\n");
    const at = lines.findIndex((own) => own.includes("X"));
    expect([lines[at + 1].indexOf("^"), lines[at + 1].lastIndexOf("^")]).toEqual(
      Array(2).fill(lines[at].indexOf("X")),
    );
    expect(Math.max(...lines.map(({ length }) => length))).toBeLessThanOrEqual(100);
    expect(lines.join("\n")).toContain(`The first difference is at ${place}:`);
  });

  test("is the only one in colour", async () => {
    const text = await textOf({ ...printed, env: { FORCE_COLOR: "1" } });
    expect([...text.matchAll(/\[1;4;3[12]m(.*?)\u001b/g)].map(([, marked]) => marked)).toEqual(["a", "X"]);
  });

  test("is counted in characters, and a short line needs no hint", async () => {
    const plan = planOf([
      { expression: "f()", stdout: `${"😀".repeat(30)}😁` },
      { expression: "g()", stdout: "cat" },
    ]);
    const code = `const f = () => console.log("😀".repeat(31));\nconst g = () => console.log("cut");`;
    const { cases } = await grade({ plan, code, flags: ["--lang", "nl"] });
    expect(cases.map(({ hints }) => hints[0]?.text.split(":")[0])).toEqual([
      "Het eerste verschil zit bij regel 1, teken 31",
      undefined,
    ]);
  });
});

describe("cases that did not run are named, with the reason", () => {
  const code = "function make() { throw new Error(); }\nfunction spin() { for (;;); }\nconst one = () => 1;";
  const blocked = [{ statement: "made = make()" }, returns("one(made)", 1)];
  const spin = returns("spin()", 1);

  test("after a set-up that failed", async () => {
    const attempt = { plan: planOf([blocked, returns("one(2)", 1)]), code };
    const reason = "because “let made = make()” failed first";
    expect(await textOf(attempt)).toContain(`– 1 case did not run, ${reason}:\n    – one(made)\n`);
    expect((await gradeAs("junit", attempt)).stdout).toContain(`<skipped message="Not run, ${reason}"/>`);
  });

  test("after three limits in a tab", async () => {
    const plan = planOf([spin, spin, spin, returns("one(4)", 1)], { config: { timeLimit: 0.05 } });
    expect(await textOf({ plan, code })).toContain("went over a limit three times:\n    – one(4)\n");
  });

  test("after the total time, also in a later tab", async () => {
    const tabs = [
      { tab: "a", contexts: [{ testcases: blocked }, { testcases: [spin, returns("one(2)", 1)] }] },
      { tab: "b", testcases: [returns("one(3)", 1)] },
    ];
    const text = await textOf({ plan: { config: { timeLimit: 20, totalTimeLimit: 1 }, tabs }, code });
    expect(text).toMatch(
      /failed first:\s+– one\(made\)\n.*ran out:\s+– one\(2\)\n[^]*ran out:\s+– one\(3\)\n/,
    );
  });

  test("without a word of what is hidden", async () => {
    const plan = { tabs: [{ tab: "t", hidden: true, contexts: [{ testcases: blocked }] }] };
    const text = await textOf({ plan, code });
    expect(text).toContain("– 1 hidden case did not run, because a hidden case failed first.");
    expect(text).not.toContain("made");
  });
});
