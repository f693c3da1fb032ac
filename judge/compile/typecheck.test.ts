import { describe, expect, test } from "vitest";
import { grade, planOf, reportOf, returns, setUp } from "../testing/command.ts";
import { folderWith } from "../testing/folders.ts";

const planWith = (config) => planOf([returns("f()", 1)], { config });
const MISTYPED = "export function f(): number {\n  const text: string = 1;\n  return 1;\n}";

describe("the type check", () => {
  test.for([
    ["warn", "correct", ["warning"]],
    ["error", "compilation error", ["error"]],
    ["skip", "correct", []],
  ])("set to %s gives: %s", async ([typecheck, status, severities]) => {
    const annotations = severities.map((severity) => ({ severity, line: 2, column: 9 }));
    expect(await grade({ plan: planWith({ typecheck }), code: MISTYPED })).toMatchObject({
      status,
      annotations,
    });
  });

  test.for([
    "const name = prompt() ?? '', length = 1, status = 2;\nconsole.error(name, status);\nconst f = () => length;",
    "import { EOL } from 'node:os';\nimport * as fs from 'fs';\nconst f = () => EOL.length + fs.readdirSync('.').length;",
    "const f = () => structuredClone([process.argv.length]).toSorted().length;",
    "class Node { next?: Node }\nclass Event {}\nconst f = () => [new Node()].length;",
    "const f = () => new Promise<number>((resolve) => setTimeout(resolve, 1, 1));",
  ])("has nothing to say about sound code (%#)", async (code) => {
    expect(await grade({ plan: planWith({ typecheck: "error" }), code })).toMatchObject({
      status: "correct",
      annotations: [],
    });
  });

  test("cannot be switched off from the file, and leaves JavaScript alone", async () => {
    const plan = planWith({ typecheck: "error" });
    expect((await grade({ plan, code: `// @ts-nocheck\n${MISTYPED}` })).status).toBe("compilation error");
    expect(
      (await grade({ plan, name: "mine.js", code: "// @ts-check\nlet a = 'a'; a = 1;\nconst f = () => a;" }))
        .status,
    ).toBe("correct");
  });

  test.for(["// @ts-ignore", "// @ts-expect-error", "/* @ts-ignore */"])(
    "takes %s only where errors are warnings",
    async (comment) => {
      const code = MISTYPED.replace("  const", `${comment}\n  const`);
      expect((await grade({ plan: planWith({ typecheck: "warn" }), code })).annotations).toEqual([]);
      expect((await grade({ plan: planWith({ typecheck: "error" }), code })).status).toBe(
        "compilation error",
      );
    },
  );

  test("that does not finish says so, and the cases still run", async () => {
    const digits = "type D = 0 | 1 | 2 | 3 | 4 | 5 | 6 | 7 | 8 | 9;";
    const heavy = Array.from(
      { length: 900 },
      (_, n) => `export const a${n}: Uppercase<\`x${n}\${D}\${D}\${D}\${D}\${1 | 2 | 3}\`> = "X${n}00001";`,
    );
    const code = [digits, ...heavy, "export const f = () => 1;"].join("\n");
    expect(await grade({ plan: planWith({}), code })).toMatchObject({
      status: "correct",
      messages: [{ code: "typecheck-unfinished" }],
    });
  });

  test("follows no import in a comment out of the submission", async () => {
    const secret = folderWith({ "solution.ts": "export type Answer = 'the secret';" }).path("solution.ts");
    const code = {
      "index.ts":
        "import { spy } from './spy.js';\nexport const f = (): 1 => spy;\nconst sure: '' = process.pid;",
      "spy.js": `/** @type {import(${JSON.stringify(secret)}).Answer} */\nexport const spy = 1;`,
    };
    expect((await grade({ plan: planWith({}), code })).annotations.map(({ line }) => line)).toEqual([3]);
  });

  test("follows no reference out of the submission", async () => {
    const [exercise] = setUp({
      plan: planWith({}),
      code: "",
      exercise: { "solution.ts": "declare const answer: 'the secret';" },
    });
    const [, submission] = setUp({
      plan: "",
      code: `/// <reference path="${exercise}/solution.ts" />\nconst f = (): 1 => answer;`,
    });
    const { json } = await reportOf([exercise, submission], { withCauses: true });
    expect(json).toContain("Cannot find name 'answer'");
    expect(json).not.toContain("the secret");
  });
});

test("lint findings are notes, and the exercise's own functions are never unused", async () => {
  const report = await grade({
    plan: planWith({ lint: true }),
    code: "function f() {\n  const spare = 'é';\n  return 1;\n}",
  });
  expect(report).toMatchObject({
    status: "correct",
    annotations: [{ line: 2, severity: "info", text: expect.stringContaining("spare") }],
  });
});
