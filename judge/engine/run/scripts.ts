// From a plan's cases to what the sandbox may know of them.
import type { Program } from "../../compile/program.ts";
import type { Snippet } from "../../compile/snippet.ts";
import { type Case, type Context, checksIn } from "../../plan/plan.ts";
import { type CaseScript, type ContextScript, countLines } from "../../sandbox/script.ts";
import { isPython } from "../checks/python/sources.ts";
import type { Exercise } from "../exercise/exercise.ts";
import type { VisibleFiles } from "../hidden-files/visible-files.ts";
import { worldScript } from "./worlds.ts";

interface ScriptInput {
  exercise: Exercise;
  program: Program;
  hiddenProgram?: Program;
  visibleFiles: VisibleFiles;
  emitted: Map<Snippet, string>;
}

function snippetOf({ action }: Case, { exercise, program }: ScriptInput): Snippet {
  return exercise.snippets.get(action)![program.language];
}

/** Whether it makes a variable, which later cases may need. */
export function assigns(testCase: Case, runContext: ScriptInput): boolean {
  const { action } = testCase;
  if (action.kind === "native") return snippetOf(testCase, runContext).declares.length > 0;
  return action.kind === "python" && action.statement.target !== undefined;
}

function actionOf(testCase: Case, runContext: ScriptInput): CaseScript["action"] {
  const { action, config, isStatement } = testCase;
  if (action.kind === "program") return action;
  const step = { kind: "step", describeResult: !isStatement, watchArguments: config.keepArguments } as const;
  if (action.kind === "python") return { ...step, action: { statement: action.statement } };
  const snippet = snippetOf(testCase, runContext);
  const { code, declares, reach } = snippet;
  return {
    ...step,
    action: {
      code: runContext.emitted.get(snippet) ?? code,
      declares,
      reach,
      names: "names" in action ? action.names : undefined,
      namespace: runContext.exercise.plan.namespace,
      keepsPromise: config.awaitResults === false || undefined,
    },
  };
}

export function scriptOf({ cases, hidden, world }: Context, runContext: ScriptInput): ContextScript {
  const lastToPrint = cases.findLastIndex(({ expected }) => expected.stdout ?? expected.stderr);
  const caseScript = (testCase: Case, index: number): CaseScript => {
    const { expected, config, stdin, inputFiles } = testCase;
    const { stdout, stderr, files } = expected;
    const isLast = testCase === cases.at(-1);
    const text = (stdout?.text ?? "") + (stderr?.text ?? "");
    const hasKnownSize = files.length === 0 && !stdout?.check && !stderr?.check;
    return {
      action: actionOf(testCase, runContext),
      cpuSeconds: config.timeLimit + runContext.program.environment.ownSeconds,
      stdin,
      inputFiles,
      outputFiles: files.map(({ path }) => path),
      showsWorkdir: checksIn(expected).some(({ file }) => isPython(file)),
      expectedBytes: Buffer.byteLength(text),
      awaitsTimers: Boolean(stdout ?? stderr ?? files[0]) || (config.strictOutput && isLast),
      ...(world?.hasInstantTimers && {
        expectedLines: countLines(text),
        // Only where a later case can see what the timers do, such as the trailing call of a throttle.
        leavesTimers: hasKnownSize && (text === "" ? !isLast : index < lastToPrint),
      }),
    };
  };
  return {
    files: (hidden ? runContext.exercise : runContext.visibleFiles).workdir,
    program: hidden ? runContext.hiddenProgram : undefined,
    hidden,
    world: worldScript(world, runContext.exercise, runContext.emitted),
    cases: cases.map(caseScript),
  };
}
