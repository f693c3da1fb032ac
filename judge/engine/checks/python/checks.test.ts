import fs from "node:fs";
import v8 from "node:v8";
import { beforeEach, describe, expect, test } from "vitest";
import { readSubmission } from "../../../hand-in/read.ts";
import { grade, judge, reportOf, run, setUp } from "../../../testing/command.ts";
import { folderWith } from "../../../testing/folders.ts";
import { checkWith, checked, tabOf } from "../../../testing/python.ts";
import { needTool } from "../../../testing/tools.ts";
import { exerciseFingerprint } from "../../exercise/fingerprint.ts";
import { readExercise } from "../../exercise/read.ts";
import { withGrader } from "../../grader.ts";

beforeEach((context) => void needTool("python", context));

const ECHO = { name: "mine.js", code: "const f = (value) => value;" };
const textsOf = ({ cases }) => cases.map(({ hints }) => hints.map(({ text }) => text));

async function refusal(attempt) {
  const { exitCode, stderr, stdout } = await judge(["grade", ...setUp({ ...ECHO, ...attempt })], {
    env: attempt.env,
  });
  expect([exitCode, stdout]).toEqual([2, ""]);
  return stderr;
}

describe("a check in Python gets", () => {
  const describing = (what) => ({
    "check.py": checkWith(`return EvaluationResult(True, messages=[ascii(${what})])`),
  });

  test("the student's value", async () => {
    const values = [
      ["2 ** 53 + 2", "9007199254740994"],
      ["-(10n ** 30n)", `-1${"0".repeat(30)}`],
      ["[0.1 + 0.2, 1e-7, NaN, -Infinity, 3]", "[0.30000000000000004, 1e-07, nan, -inf, 3]"],
      ["[null, undefined, true, 'é\\n\\ud83d']", "[None, None, True, '\\xe9\\n\\ud83d']"],
      [
        "[new Set(), new Set([[1, new Set([2])]]), new Set([{ a: [1] }])]",
        "[set(), {(1, frozenset({2}))}, {{'a': (1,)}}]",
      ],
      ["[{ 1: [2] }, new Map([[1, 2], [[3], [4]]])]", "[{'1': [2]}, {1: 2, (3,): [4]}]"],
      ["new Date(86400001)", "datetime.datetime(1970, 1, 2, 0, 0, 0, 1000, tzinfo=datetime.timezone.utc)"],
      ["[new (class Point { x = 1 })(), /a/g, new Date(NaN)]", "[Point {'x': 1}, /a/g, new Date(NaN)]"],
      ["undefined", "None"],
    ];
    const report = await grade({
      name: "mine.js",
      code: `const f = (index) => [${values.map(([code]) => code)}][index];`,
      plan: tabOf(values.map((_, index) => checked(`f(${index})`))),
      exercise: describing("context.actual"),
    });
    expect(textsOf(report)).toEqual(values.map(([, shown]) => [shown]));
  });

  test("the deepest and the largest values", async () => {
    const report = await grade({
      name: "mine.js",
      code: "const f = (n) => n ? [f(n - 1)] : 0, g = () => 10n ** 5000n, h = () => Array(900000).fill(0.5);",
      plan: tabOf(["f(490)", "g()", "h()"].map((call) => checked(call))),
      exercise: describing("len(str(context.actual))"),
    });
    expect(textsOf(report)).toEqual([["981"], ["5001"], ["4500000"]]);
  });

  test("the expected value, the arguments and the languages", async () => {
    const report = await grade({
      ...ECHO,
      plan: tabOf([checked("f(1)", "value: 2.0, arguments: [12345678901234567890, !set [1], { a: -0.0 }]")]),
      exercise: describing(
        "(context.expected, arguments, context.programming_language, context.natural_language)",
      ),
      flags: ["--lang", "nl"],
    });
    expect(textsOf(report)).toEqual([
      ["(2.0, (12345678901234567890, {1}, {'a': -0.0}), 'javascript', 'nl')"],
    ]);
  });

  test("what was printed, and the path of a file that was written", async () => {
    const oracle = "oracle: custom_check, file: check.py";
    const report = await grade({
      name: "mine.js",
      code: "console.log('out'); require('fs').writeFileSync('a.txt', 'mine');",
      plan: tabOf([
        `{ stdout: { data: a, ${oracle} }, stderr: { data: b, ${oracle} },
           output_files: { data: [{ path: a.txt, content: c }], ${oracle} } }`,
      ]),
      exercise: describing(
        "(context.expected, context.actual, [open(context.execution_directory + '/' + name).read() for name in context.actual if name == 'a.txt'])",
      ),
    });
    expect(report.statuses).toEqual(["correct"]);
    expect(textsOf(report)).toEqual([
      ["('a\\n', 'out\\n', [])", "('b\\n', '', [])", "(['c\\n'], ['a.txt'], ['mine'])"],
    ]);
  });

  test("the submission's text, and the working directory as each case left it", async () => {
    const code =
      "const f = (text) => void require('fs').appendFileSync('log/a.bin', Buffer.from([255, text]));";
    const report = await grade({
      name: "mine.js",
      code,
      plan: `- { tab: t, contexts: [{ testcases: [${checked("f(1)")}, ${checked("f(2)")}] }, { testcases: [${checked("f(3)")}] }] }`,
      exercise: {
        "workdir/log/a.bin": "a",
        "workdir/given.txt": "given",
        "check.py": checkWith(
          "read = lambda name: open(name, 'rb').read()",
          "assert read(context.submission_path) == read('../submission/source') and read('given.txt') == b'given'",
          "return EvaluationResult(True, messages=[read('log/a.bin').hex(), open(context.submission_path).read()])",
        ),
      },
    });
    expect(textsOf(report)).toEqual(["61ff01", "61ff01ff02", "61ff03"].map((bytes) => [bytes, code]));
  });

  test("all of a case's files in one call", async () => {
    const files = "[{ path: a.txt, content: a }, { path: b.txt, content: b }]";
    const report = await grade({
      name: "mine.js",
      code: "const f = (...names) => names.forEach((name) => require('fs').writeFileSync(name + '.txt', name));",
      plan: tabOf(
        ["f('a', 'b')", "f('a')"].map(
          (call) =>
            `{ statement: "${call}", output_files: { data: ${files}, oracle: custom_check, file: check.py } }`,
        ),
      ),
      exercise: describing("(context.expected, context.actual, sorted(__import__('os').listdir()))"),
    });
    expect(report.statuses).toEqual(["correct", "wrong"]);
    expect(textsOf(report)[0]).toEqual(["(['a\\n', 'b\\n'], ['a.txt', 'b.txt'], ['a.txt', 'b.txt'])"]);
  });

  test("new globals for each call, and a new process after a hidden case", async () => {
    const check = `${checkWith(
      "own.append(1)",
      "sys.seen = getattr(sys, 'seen', []) + [context.actual]",
      "return EvaluationResult(True, messages=[f'{own} {sys.seen}'])",
    )}own = []\nif __name__ == '__main__': raise SystemExit\n`;
    const plan = tabOf([checked("f(1)"), checked("f(2)")], "hidden: true,") + tabOf([checked("f(3)")]);
    const report = await grade({ ...ECHO, plan, exercise: { "check.py": check }, flags: ["--staff"] });
    expect(textsOf(report)).toEqual([["[1] [1]"], ["[1] [1, 2]"], ["[1] [3]"]]);
  });
});

describe("a check's answer", () => {
  test("counts by its truth, and anything but a result or a boolean is a failure", async () => {
    const answers = ["EvaluationResult([0])", "EvaluationResult(None)", "True", "False", "None", "'yes'"];
    const report = await grade({
      ...ECHO,
      plan: tabOf(answers.map((_, index) => checked(`f(${index})`))),
      exercise: { "check.py": checkWith(`return [${answers}][context.actual]`) },
      flags: ["--staff"],
    });
    expect(report.statuses).toEqual(["correct", "wrong", "correct", "wrong", "wrong", "wrong"]);
    expect(report.hintCodes).toEqual([[], [], [], [], ["check-failed"], ["check-failed"]]);
  });

  test("may say how the two values are shown", async () => {
    const answers = [
      "EvaluationResult(False, 'an even number', 'odd', dsl_expected='2')",
      "EvaluationResult(False, dsl_expected='{1, None}', dsl_actual='(True, [2])')",
      "EvaluationResult(False, [None], '', dsl_actual='<no literal>')",
      "EvaluationResult(False)",
    ];
    const { cases } = await grade({
      ...ECHO,
      plan: tabOf(answers.map((_, index) => checked(`f(${index})`, "value: 9"))),
      exercise: { "check.py": checkWith(`return [${answers}][context.actual]`) },
    });
    expect(cases.map(({ checks: [check] }) => [check.expected, check.actual])).toEqual([
      ["an even number", "odd"],
      ["new Set([1, null])", "[true, [2]]"],
      ["[null]", "<no literal>"],
      ["9", "3"],
    ]);
  });

  test("shows students only their own messages, and nothing that it prints", async () => {
    const attempt = {
      ...ECHO,
      plan: tabOf([checked("f(1)")]),
      exercise: {
        "check.py": checkWith(
          "print('printed'); print('too', file=sys.stderr)",
          "secret = [Message('SECRET', permission=who) for who in ('staff', 'zeus', 'Staf')]",
          "public = ['a <b>', Message('<p>1 &lt; <b>2</b></p>', 'html'), Message('<c>', 'code', 'student')]",
          "return EvaluationResult(False, None, None, secret + public)",
        ),
      },
    };
    const forStudents = await grade({ ...attempt, withCauses: true });
    expect(textsOf(forStudents)).toEqual([["a <b>", "1 < 2", "<c>"]]);
    expect(forStudents.json).not.toMatch(/SECRET|printed/);
    expect(textsOf(await grade({ ...attempt, flags: ["--staff"] }))).toEqual([
      ["a <b>", "1 < 2", "<c>", "SECRET", "SECRET", "SECRET", "printed\ntoo"],
    ]);
  });
});

describe("the exercise is refused", () => {
  const plan = tabOf([checked("f(1)", "arguments: [2]")]);

  test.for([
    [{ "check.py": "\ndef evaluate(:" }, /check\.py:2:1: this file does not load: .*SyntaxError/],
    [{ "check.py": "import helper", "helper.py": "\n\n1 / 0" }, /helper\.py:3:1: .*ZeroDivisionError/],
    [{ "check.py": "import not_installed" }, /check\.py:1:1: .*No module named 'not_installed'/],
    [{ "check.py": "import os; os._exit(0)" }, /check\.py:1:1: .*it ends its process/],
    [{ "check.py": "evaluate = 1" }, /testplan\.yaml:1:\d+: .*has no function evaluate/],
    [{ "check.py": "def evaluate(context): pass" }, /cannot take a context and 1 more argument\n/],
  ])("for a broken check, before the submission is read (%#)", async ([exercise, cause]) =>
    expect(await refusal({ plan, exercise, code: "(" })).toMatch(cause),
  );

  test("for a module that turns out to be missing during a call", async () => {
    const exercise = { "check.py": checkWith("import not_installed") };
    expect(await refusal({ plan, exercise })).toMatch(
      /check\.py:3:1: this check cannot run: .*not_installed/,
    );
  });

  test("without a python3 that works", async () => {
    const exercise = { "check.py": checkWith("return True") };
    const bin = folderWith();
    const env = { PATH: bin.root };
    expect(await refusal({ plan, exercise, env })).toMatch(/testplan\.yaml:1:\d+: .*there is no python3/);
    fs.chmodSync(
      bin.write({ python3: "#!/bin/sh\necho no version is set >&2; exit 1" }).path("python3"),
      0o755,
    );
    expect(await refusal({ plan, exercise, env })).toMatch(/python3 does not work: no version is set/);
  });
});

describe("a check with modules and data", () => {
  const FILES = {
    "check.py": `import os, helper\n${checkWith(
      "with open(os.path.join(context.evaluation_directory, 'data', arguments[0]), 'rb') as file:",
      "    return helper.fits(context.actual, file.read())",
    )}`,
    "helper.py": "from sums.total import total\ndef fits(number, data): return number == total(data)",
    "sums/total.py": "total = sum",
    "data/open.bin": new Uint8Array([0, 255, 1]),
    "data/closed.bin": new Uint8Array([7]),
  };
  const OPEN = tabOf([checked("f(256)", "arguments: [open.bin]"), checked("f(7)", "arguments: [open.bin]")]);
  const PLAN = OPEN + tabOf([checked("f(7)", "arguments: [closed.bin]")], "hidden: true,");
  const STATUSES = ["correct", "wrong", "correct"];
  const within = (folder, files) =>
    Object.fromEntries(Object.entries(files).map(([name, content]) => [`${folder}/${name}`, content]));

  test("is stored whole, and its data counts in the fingerprint", async () => {
    const folder = folderWith({ "testplan.yaml": PLAN, ...FILES });
    const stored = v8.serialize(readExercise(folder.root));
    const changed = readExercise(folder.write({ "data/open.bin": "other" }).root);
    fs.rmSync(folder.root, { recursive: true });
    const exercise = v8.deserialize(stored);
    expect(exerciseFingerprint(exercise, undefined, [])).not.toBe(
      exerciseFingerprint(changed, undefined, []),
    );
    const submission = await readSubmission(folderWith({ "mine.js": ECHO.code }).path("mine.js"));
    const { results } = await withGrader({}, (grader) => grader.grade(exercise, submission));
    expect(results.map(({ verdict }) => verdict.status)).toEqual(STATUSES);
  });

  test("works in a hand-out, which lacks the data of hidden cases", async () => {
    const folder = folderWith({ ...within("e", { "testplan.yaml": PLAN, ...FILES }), "mine.js": ECHO.code });
    const { stderr } = await judge(["pack", "student", "e", "--out", "out"], { cwd: folder.root });
    expect(stderr).toMatch(/closed\.bin.*this file is left out/);
    expect(folder.list("out/checks/data")).toEqual(["open.bin"]);
    expect((await reportOf([folder.path("out"), folder.path("mine.js")])).statuses).toEqual([
      "correct",
      "wrong",
    ]);
  });

  test.for([
    ["def f(value): return value", /has its own f, which students must write/],
    ["SECRET = 98_765", /holds 98765, which only a hidden case has/],
  ])("stays out of a hand-out when it gives something away (%#)", async ([line, cause]) => {
    const plan = tabOf([checked("f(1)")]) + tabOf([checked("f(98765)")], "hidden: true,");
    const files = {
      "testplan.yaml": plan,
      "solution.js": ECHO.code,
      "check.py": checkWith("return True") + line,
    };
    const folder = folderWith(within("e", files));
    const { stderr } = await judge(["pack", "student", "e", "--out", "out"], { cwd: folder.root });
    expect(stderr).toMatch(cause);
    expect(folder.list("out")).not.toContain("checks");
  });

  test("works in the pack for Dodona, from a subfolder too", async () => {
    const { "check.py": check, ...others } = FILES;
    const suite = OPEN.replaceAll("check.py", "checks/check.py");
    const folder = folderWith({
      ...within("resources", { "suite.yaml": suite, "checks/check.py": check, ...others }),
      source: ECHO.code,
    });
    await judge(["pack", "dodona", "--out", folder.path("judge")]);
    const paths = Object.fromEntries(
      ["resources", "source", "workdir"].map((name) => [name, folder.path(name)]),
    );
    const input = JSON.stringify({ ...paths, programming_language: "javascript", time_limit: 3600 });
    const { stdout } = await run(folder.path("judge/run"), [], { input });
    const tests = stdout.split("\n").filter((line) => line.includes('"close-test"'));
    expect(tests.map((line) => JSON.parse(line).status.enum)).toEqual(["correct", "wrong"]);
  });
});
