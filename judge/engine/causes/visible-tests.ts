// A suite as the search for causes runs it.
import { studentModules } from "../../compile/program.ts";
import type { SearchScript, VisibleSuite } from "../../diagnosis/input.ts";
import type { Case, Suite } from "../../plan/plan.ts";
import type { RunContext } from "../run/case-runner.ts";
import { suiteJob } from "../suites/job.ts";
import { tracedModules } from "../suites/modules.ts";
import { loadScript, runnableOf, testScript } from "../suites/suite-process.ts";

/** What runs each of these tests. Undefined for a suite that runs nothing, or code that is too much for the parser. */
export async function scriptsOfTests(
  suite: Suite,
  cases: Case[],
  { exercise, program, visibleFiles, tools }: RunContext,
): Promise<SearchScript[] | undefined> {
  const prepared = exercise.suites!.get(suite)!;
  const modules = prepared.files[0]!.facts!.types ? undefined : await tracedModules(program.modules, tools);
  if (!modules) return undefined;
  const job = await suiteJob(suite, exercise, { program, modules }, visibleFiles.workdir, tools);
  const runnable = runnableOf(job);
  const tests = cases.map(({ action, config }) =>
    testScript(action.kind === "test" ? action.index : -1, config.timeLimit),
  );
  const visible: VisibleSuite = {
    program,
    async scriptFor(code, wanted) {
      const texts = new Map(code);
      const edited = studentModules(program).map((own) => ({ ...own, code: texts.get(own.name)! }));
      const rewritten = await tracedModules(edited, tools);
      if (!rewritten) return undefined;
      const swapped = job.load.modules.map((own) => ({
        ...own,
        ...rewritten.find(({ module }) => module.name === own.name)?.module,
      }));
      // A forged pass would fool nobody but its author, so there is nothing to prove.
      const load = loadScript({ ...job, load: { ...job.load, modules: swapped } }, "");
      const last = tests.findLastIndex((own) => wanted.includes(own));
      return { ...load, program: runnable, cases: [...load.cases, ...tests.slice(0, last + 1)] };
    },
    hasTests: ({ outcome }) =>
      outcome.kind === "returned" && outcome.suite?.tests?.length === prepared.tests.length,
    code: prepared.files.map(({ module }) => module.code).join("\n"),
  };
  return tests.map((test) => ({ files: job.files, cases: [test], suite: visible }));
}
