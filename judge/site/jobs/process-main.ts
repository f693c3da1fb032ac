// The entry of the process that grades for a site, so that no student's code can stall or end the site itself.
import v8 from "node:v8";
import type { Exercise } from "../../engine/exercise/exercise.ts";
import { Grader } from "../../engine/grader.ts";
import { InputError } from "../../files/input-error.ts";
import { giveWay } from "../../processes/priority.ts";
import { Scratch } from "../../processes/scratch.ts";
import type { ProcessOptions } from "./connection.ts";
import { TASKS, type TaskCall, type TaskMessage } from "./tasks.ts";

const { nice, ...options }: ProcessOptions = JSON.parse(process.argv[2]!);
// Pages must open during a rush. Limits count processor time, so waiting for a core changes no verdict.
giveWay(nice);

const send = (message: TaskMessage): void => void (process.connected && process.send!(message, () => {}));
const grader = new Grader({ ...options, warn: (warning: string) => send({ warning }) });
const exercises = new Map<string | undefined, Exercise>();

process.on("message", async ({ number, task, exercise: id, content, arguments: given }: TaskCall) => {
  try {
    if (content) exercises.set(id, v8.deserialize(content));
    send({
      number,
      result: await Reflect.apply(TASKS[task], undefined, [
        { grader, exercise: exercises.get(id) },
        ...given,
      ]),
    });
  } catch (error) {
    const failure =
      error instanceof InputError ? { reason: error.reason, place: error.place } : { reason: String(error) };
    send({ number, failure });
  }
});

// The site decides when grading stops. However the site ends, the channel closes.
for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"] as const) process.on(signal, () => {});
process.on("disconnect", () => process.exit());
process.on("exit", () => Scratch.abandonAll());
