import { once } from "node:events";
import net from "node:net";
import { beforeEach, expect, onTestFinished, test } from "vitest";
import { readSubmission } from "../../../hand-in/read.ts";
import { grade } from "../../../testing/command.ts";
import { folderWith } from "../../../testing/folders.ts";
import { atBothLevels } from "../../../testing/levels.ts";
import { killDescendants } from "../../../testing/processes.ts";
import { checkWith, checked, tabOf } from "../../../testing/python.ts";
import { needTool } from "../../../testing/tools.ts";
import { readExercise } from "../../exercise/read.ts";
import { withGrader } from "../../grader.ts";

beforeEach((context) => void needTool("python", context));

/** The student's answers are Python, and the check runs them. */
function evaluating(answers, exercise = {}) {
  return {
    name: "mine.js",
    code: `const f = (index) => ${JSON.stringify(answers)}[index];`,
    plan: tabOf(answers.map((_, index) => checked(`f(${index})`))),
    exercise: {
      "check.py": `import os, socket, time\n${checkWith("return EvaluationResult(True, messages=[str(eval(context.actual))])")}`,
      ...exercise,
    },
    flags: ["--staff"],
  };
}

function expectOutcomes({ cases }, outcomes) {
  expect(cases.map(({ status, hints }) => `${status}: ${hints[0].text}`)).toEqual(
    outcomes.map(([, pattern]) => expect.stringMatching(pattern)),
  );
}

atBothLevels(({ grade: gradeHere, level }) => {
  test("a check that trips costs one case, and the next gets a sound process", async () => {
    const outcomes = [
      ["1 / 0", /^wrong: .*ZeroDivisionError: division by zero \(check\.py:4\)$/],
      ["1 +", /^wrong: .*SyntaxError/],
      ["__import__('not_installed')", /^wrong: .*ModuleNotFoundError/],
      ["sys.exit(0)", /^wrong: .*SystemExit/],
      ["os._exit(0)", /^wrong: .*it ends its process/],
      ["[bytearray(10 ** 7) for _ in range(1000)]", /^wrong: .*memory limit/],
      ["os.write(3, b'{}\\n')", /^wrong: .*channel/],
      ["[print('x' * 10 ** 6) for _ in range(50)][0]", /^correct: None$/],
      level === "node"
        ? ["time.sleep(1000)", /^wrong: .*time limit/]
        : ["any(False for _ in iter(int, 1))", /^wrong: .*time limit/],
      ["os.getcwd(), context.evaluation_directory", /^correct: \('\/workdir', '\/resources'\)$/],
    ];
    expectOutcomes(await gradeHere(evaluating(outcomes.map(([answer]) => answer))), outcomes);
  });
});

test("under bubblewrap a check has no network, no processes, and no files but its own", async (context) => {
  needTool("bubblewrap", context);
  const server = net.createServer().listen(0, "127.0.0.1");
  onTestFinished(() => void server.close());
  await once(server, "listening");
  const outside = folderWith({ "secret.txt": "secret" }).path("secret.txt");
  const outcomes = [
    [`open(${JSON.stringify(outside)}).read()`, /^wrong: .*FileNotFoundError/],
    [`socket.create_connection(('127.0.0.1', ${server.address().port}))`, /^wrong: .*(refused|unreachable)/],
    ["os.fork()", /^wrong: .*PermissionError/],
    ["open('/workdir/new', 'w')", /^wrong: .*Read-only/],
    ["open('/tmp/new', 'w').write('abc')", /^correct: 3$/],
    ["sorted(os.listdir('/resources'))", /^correct: \['check\.py', 'own\.py', 'words\.txt'\]$/],
  ];
  const attempt = evaluating(
    outcomes.map(([answer]) => answer),
    { "solution.js": "", "other.yaml": "- tab: t", "words.txt": "a", "own.py": "HERE = __file__" },
  );
  attempt.exercise["check.py"] += "import own\n";
  expectOutcomes(await grade(attempt), outcomes);
});

test("a check whose process is killed from outside costs no mark", async () => {
  const folder = folderWith({
    "testplan.yaml": tabOf([checked("f()")]),
    "check.py": `import time\n${checkWith("time.sleep(1)", "return True")}`,
    "mine.js": "const f = () => 1;",
  });
  const kills = [];
  const killOnce = () => kills.length === 0 && kills.push(killDescendants(process.pid, "judge_main.py"));
  const submission = await readSubmission(folder.path("mine.js"));
  const { report } = await withGrader({}, (grader) =>
    grader.grade(readExercise(folder.root), submission, { observe: killOnce }),
  );
  expect(kills[0]).toBeGreaterThan(0);
  expect(report.status).toBe("correct");
});

test("one process never serves two submissions", async () => {
  const folder = folderWith({
    "testplan.yaml": tabOf([checked("f()")]),
    "check.py": checkWith("sys.calls = getattr(sys, 'calls', 0) + 1", "return sys.calls == 1"),
    "mine.js": "const f = () => 1;",
  });
  const [exercise, submission] = [readExercise(folder.root), await readSubmission(folder.path("mine.js"))];
  await withGrader({}, async (grader) => {
    expect((await grader.grade(exercise, submission)).report.status).toBe("correct");
    expect((await grader.grade(exercise, submission)).report.status).toBe("correct");
  });
});
