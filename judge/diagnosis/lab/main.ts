// Runs in a sandboxed process, and is called like a submission. It tries versions of one program, one after another.
import fs from "node:fs";
import { ContextRunner, endingOf } from "./context.ts";
import { Instances, compileAll } from "./modules.ts";
import type { Batch, CaseRun, ContextRun, RunRequest, LabModule } from "./protocol.ts";
import { STOP, Stage } from "./stage.ts";
import { globalStandIns } from "./stand-ins.ts";

const ASYNCHRONOUS =
  /\b(async|await|then|Promise|set(Timeout|Interval|Immediate)|queueMicrotask|nextTick|readline|stdin)\b/;

let modules: LabModule[] = [];
let stage = new Stage(0);
let argv: string[] = [];
let steps = 0;

process.on("unhandledRejection", (error) => {
  stage.ending ??= error === STOP ? { kind: "endless" } : endingOf(error, "uncaught");
});
Error.stackTraceLimit = 0;
const globals = globalStandIns(
  () => stage,
  () => argv,
);
for (const [name, value] of Object.entries(globals))
  Object.defineProperty(globalThis, name, { value, writable: true, configurable: true });
Math.random = () => stage.random.fraction();
const knownGlobals = new Set(Object.keys(globalThis));

async function runRequest(
  { context, steps }: RunRequest,
  compiled: Map<LabModule, Function>,
  isAsynchronous: boolean,
  isDetailed = false,
): Promise<ContextRun> {
  const own = (stage = new Stage(steps, context.now));
  const [first] = context.cases;
  argv = ["node", "submission", ...(first!.arguments ?? [])];
  const instances = new Instances(compiled, own, globals, first!.code === undefined);
  const cases: CaseRun[] = [];
  const events = [];
  for await (const run of new ContextRunner(own, instances, isAsynchronous).run(context)) {
    cases.push(run);
    events.push(own.events.splice(0));
  }
  // What is still under way ends at its next step.
  own.ending ??= { kind: "endless" };
  for (const name of Object.keys(globalThis))
    if (!knownGlobals.has(name)) Reflect.deleteProperty(globalThis, name);
  return isDetailed ? { cases, steps: own.steps, functions: [...own.functions], events } : { cases };
}

export async function runBatch(json: string): Promise<void> {
  const batch: Batch = JSON.parse(json);
  modules = batch.modules ?? modules;
  const waits = ASYNCHRONOUS.test(
    [
      ...modules.map(({ text }) => text),
      JSON.stringify(batch.requests).replaceAll("$judge.define(async", ""),
    ].join(),
  );

  for (const changes of batch.variants) {
    if (steps > batch.steps) return;
    const runs: ContextRun[] = [];
    let compiled: Map<LabModule, Function> | undefined;
    try {
      compiled = compileAll(modules, changes);
    } catch {
      // A variant that is no sound code has no runs.
    }
    const isAsynchronous =
      waits || changes.some(({ splices }) => splices.some(({ text }) => ASYNCHRONOUS.test(text)));
    for (const request of compiled ? batch.requests : []) {
      runs.push(await runRequest(request, compiled!, isAsynchronous, batch.isDetailed));
      steps += stage.steps;
    }
    // A line at a time, so that a variant which ends the process costs no other its answer.
    fs.writeSync(1, `${JSON.stringify(runs)}\n`);
  }
}
