import fs from "node:fs";
import { InputError } from "../../files/input-error.ts";
import { builtFile } from "../../installation.ts";
import type { Generator } from "../../plan/plan.ts";
import type { Outcome } from "../../sandbox/observation.ts";
import type { Runnable, RunnableModule } from "../../sandbox/protocol.ts";
import { asExpected } from "../../value/expected.ts";
import { EMPTY_OUTLINE, camelCase } from "../../value/names.ts";
import { show } from "../../value/show.ts";
import { type Value, integer, string, withPlainObjects } from "../../value/value.ts";
import type { Exercise } from "../exercise/exercise.ts";
import type { Sample } from "../run/results.ts";
import { TeacherCode, callOf, explainOutcome } from "../run/teacher-code.ts";
import { worldScript } from "../run/worlds.ts";
import type { Tools } from "../tools.ts";

/** Fixed, or students would be marked on different inputs. */
export const SEED = 1;

/** Of the teacher's code. */
const SHRINK_SECONDS = 7;

function withDriver({ modules, reach }: Runnable): Runnable {
  const built = (name: string, imports: Record<string, string>): RunnableModule => ({
    name,
    format: "script",
    strict: false,
    code: fs.readFileSync(builtFile(`${name}.cjs`), "utf8"),
    topLevel: [],
    imports: Object.entries(imports).map(([specifier, target]) => ({ specifier, target, isRequired: true })),
  });
  const driver = built("generator-driver", { generator: modules[0]!.name, "fast-check": "fast-check" });
  return { modules: [driver, built("fast-check", {}), ...modules], outline: EMPTY_OUTLINE, reach };
}

/** A text says why there is no answer. */
function sampleOf(values: Value[], outcome: Outcome): Sample | string {
  if (outcome.kind !== "returned") return explainOutcome(outcome);
  const expected = asExpected(outcome.value!);
  return expected
    ? { arguments: values, expected }
    : `it returns ${show(outcome.value!, 100)}, which no answer can equal`;
}

/** A generator and its reference, in processes that no submission shares. */
class Sampler {
  constructor(
    private readonly generator: Generator,
    private readonly generatorCode: TeacherCode,
    private readonly reference: TeacherCode,
  ) {}

  /** Whatever goes wrong here is the exercise's fault. */
  async draw(): Promise<Sample[]> {
    const { place, file, name, reference, count, seed = SEED, function: tested } = this.generator;
    const outcome = await this.generatorCode.run(
      callOf("draw", [string(name), integer(seed), integer(count)]),
    );
    if (outcome.kind !== "returned" || outcome.value?.kind !== "list") {
      throw new InputError(place, `the generator in ${file} fails: ${explainOutcome(outcome)}`);
    }
    const inputs = outcome.value.items.map((drawn) => {
      if (drawn.kind === "list" && asExpected(drawn)) return this.asArguments(drawn.items);
      throw new InputError(
        place,
        `${name} in ${file} must give lists of plain arguments, such as fc.tuple(...), and gave ${show(drawn, 100)}`,
      );
    });
    this.generatorCode.handOver(this.reference);
    const samples: Sample[] = [];
    for await (const answer of this.reference.runApart(inputs.map((values) => callOf(tested, values)))) {
      const values = inputs[samples.length]!;
      const sample = sampleOf(values, answer);
      if (typeof sample === "string") {
        const call = `${camelCase(tested)}(${values.map((item) => show(item, 100)).join(", ")})`;
        throw new InputError(place, `${reference} fails on ${call}: ${sample}`);
      }
      samples.push(sample);
    }
    return samples;
  }

  /** Offers ever smaller inputs, starting from the one at `index`, until `fails` gives undefined. */
  async shrink(index: number, fails: (sample: Sample) => Promise<boolean | undefined>): Promise<void> {
    const { name, seed = SEED, function: tested } = this.generator;
    let request = callOf("startShrinking", [string(name), integer(seed), integer(index)]);
    while (this.generatorCode.seconds + this.reference.seconds < SHRINK_SECONDS) {
      const outcome = await this.generatorCode.run(request);
      if (outcome.kind !== "returned" || outcome.value?.kind !== "list") return;
      const values = this.asArguments(outcome.value.items);
      const sample = sampleOf(
        values,
        (await this.reference.runApart([callOf(tested, values)]).next()).value!,
      );
      // Which inputs come up here depends on the student, so one that the reference cannot take is just skipped.
      const failed = typeof sample === "string" ? false : await fails(sample);
      if (failed === undefined) return;
      request = callOf("nextCandidate", [{ kind: "boolean", value: !failed }]);
    }
  }

  private asArguments(drawn: Value[]): Value[] {
    return this.generator.config.dictionaries === "object" ? drawn.map(withPlainObjects) : drawn;
  }
}

export async function withSampler<T>(
  exercise: Exercise,
  generator: Generator,
  tools: Tools,
  work: (sampler: Sampler) => Promise<T>,
): Promise<T> {
  const { file, reference, config } = generator;
  const [drawing, answering] = await Promise.all([
    tools.preparations.program(exercise, file).then(withDriver),
    tools.preparations.program(exercise, reference),
  ]);
  const world =
    generator.world &&
    worldScript(generator.world, exercise, await tools.preparations.emittedSnippets(exercise));
  const generatorCode = new TeacherCode(exercise, tools, drawing, file, config.timeLimit);
  const referenceCode = new TeacherCode(
    exercise,
    { ...tools, world },
    answering,
    reference,
    config.timeLimit,
  );
  try {
    return await work(new Sampler(generator, generatorCode, referenceCode));
  } finally {
    generatorCode.close();
    referenceCode.close();
  }
}
