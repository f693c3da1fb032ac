import fs from "node:fs";
import { InputError } from "../files/input-error.ts";
import { builtFile } from "../installation.ts";
import type { Generator } from "../plan/plan.ts";
import type { Runnable, RunnableModule } from "../sandbox/protocol.ts";
import type { Sandbox } from "../sandbox/sandbox.ts";
import { EMPTY_OUTLINE, camelCase } from "../value/names.ts";
import { show } from "../value/show.ts";
import { type Value, integer, mapValue, string, withPlainObjects } from "../value/value.ts";
import type { Exercise } from "./exercise.ts";
import { TeacherCode, callOf, compileTrusted, explainOutcome } from "./teacher-code.ts";

/** A generated call, with the reference's answer. */
export interface Sample {
  arguments: Value[];
  expected: Value;
}

/** Fixed, or students would be marked on different inputs. */
export const SEED = 1;

function generatorProgram(file: string): Runnable {
  const { modules } = compileTrusted(file, ["fast-check"]);
  const built = (name: string, imports: RunnableModule["imports"]): RunnableModule => {
    const code = fs.readFileSync(builtFile(`${name}.cjs`), "utf8");
    return { name, format: "script", strict: false, code, topLevel: [], imports };
  };
  const driver = built("generator-driver", [
    ["generator", modules[0]!.name],
    ["fast-check", "fast-check"],
  ]);
  return { modules: [driver, built("fast-check", []), ...modules], outline: EMPTY_OUTLINE };
}

/** What JavaScript gave, as an expectation: any spelling of it is right. Undefined if nothing can equal it. */
function asExpected(described: Value): Value | undefined {
  let isComparable = true;
  const value = mapValue(described, (part) => {
    isComparable &&= part.kind !== "other";
    if (part.kind === "integer") return { ...integer(part.value), mayBeFloat: true };
    if (part.kind === "none") return { kind: "none" };
    return part.kind === "dict"
      ? {
          kind: "dict",
          entries: part.entries.map(([key, item]) => [part.form === "object" ? asKey(key) : key, item]),
        }
      : part;
  });
  return isComparable ? value : undefined;
}

/** An object turns numeric keys into text. This turns them back. */
function asKey(key: Value): Value {
  return key.kind === "string" && /^(0|-?[1-9]\d{0,14})$/.test(key.value) ? integer(Number(key.value)) : key;
}

/** A generator and its reference, each in a process of its own. */
export class Sampler {
  private readonly generatorCode: TeacherCode;
  private readonly reference: TeacherCode;

  constructor(
    exercise: Exercise,
    private readonly generator: Generator,
    sandbox: Sandbox,
    private readonly seed: number = SEED,
  ) {
    const start = (program: Runnable, file: string): TeacherCode =>
      new TeacherCode(exercise, sandbox, program, { file, line: 1, column: 1 }, generator.config.timeLimit);
    this.generatorCode = start(generatorProgram(generator.file), generator.file);
    this.reference = start(compileTrusted(generator.reference), generator.reference);
  }

  /** Whatever goes wrong here is the exercise's fault. */
  async draw(count: number): Promise<Sample[]> {
    const { place, file, name, reference } = this.generator;
    await this.generatorCode.load(2);
    const outcome = await this.generatorCode.run(
      callOf("draw", [string(name), integer(this.seed), integer(count)]),
    );
    if (outcome.kind !== "returned" || outcome.value?.kind !== "list") {
      throw new InputError(place, `the generator in ${file} fails: ${explainOutcome(outcome)}`);
    }
    const samples: Sample[] = [];
    for (const drawn of outcome.value.items) {
      if (drawn.kind !== "list" || !asExpected(drawn)) {
        throw new InputError(
          place,
          `${name} in ${file} must give lists of plain arguments, such as fc.tuple(...), and gave ${show(drawn, 100)}`,
        );
      }
      const sample = await this.answer(drawn.items);
      if (typeof sample !== "string") samples.push(sample);
      else
        throw new InputError(
          place,
          `${reference} fails on ${camelCase(this.generator.function)}(${drawn.items.map((item) => show(item, 100)).join(", ")}): ${sample}`,
        );
    }
    return samples;
  }

  /** Offers ever smaller inputs, starting from the one at `index`, until `fails` gives undefined. */
  async shrink(index: number, fails: (sample: Sample) => Promise<boolean | undefined>): Promise<void> {
    let request = callOf("startShrinking", [string(this.generator.name), integer(this.seed), integer(index)]);
    for (;;) {
      const outcome = await this.generatorCode.run(request);
      if (outcome.kind !== "returned" || outcome.value?.kind !== "list") return;
      const sample = await this.answer(outcome.value.items);
      // Which inputs come up here depends on the student, so one that the reference cannot take is just skipped.
      const failed = typeof sample === "string" ? false : await fails(sample);
      if (failed === undefined) return;
      request = callOf("nextCandidate", [{ kind: "boolean", value: !failed }]);
    }
  }

  async close(): Promise<void> {
    await Promise.all([this.generatorCode.close(), this.reference.close()]);
  }

  /** A text says why there is no answer. */
  private async answer(drawn: Value[]): Promise<Sample | string> {
    const values = this.generator.config.dictionaries === "object" ? drawn.map(withPlainObjects) : drawn;
    await this.reference.load();
    const outcome = await this.reference.run(callOf(this.generator.function, values));
    if (outcome.kind !== "returned") return explainOutcome(outcome);
    const expected = asExpected(outcome.value!);
    return expected
      ? { arguments: values, expected }
      : `it returns ${show(outcome.value!, 100)}, which no answer can equal`;
  }
}

export async function withSampler<T>(sampler: Sampler, work: (sampler: Sampler) => Promise<T>): Promise<T> {
  try {
    return await work(sampler);
  } finally {
    await sampler.close();
  }
}

const drawnSamples = new WeakMap<Generator, Promise<Sample[]>>();

/** A whole class shares one draw. */
export function samplesOf(exercise: Exercise, generator: Generator, sandbox: Sandbox): Promise<Sample[]> {
  if (!drawnSamples.has(generator)) {
    const drawing = withSampler(new Sampler(exercise, generator, sandbox), (sampler) =>
      sampler.draw(generator.count),
    );
    drawnSamples.set(generator, drawing);
    drawing.catch(() => drawnSamples.delete(generator));
  }
  return drawnSamples.get(generator)!;
}
