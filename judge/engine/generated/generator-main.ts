// Runs in a sandboxed process beside the teacher's generator, and is called like a submission.
import * as fc from "fast-check";

type Arguments = unknown[];

/** The engine resolves this name to the teacher's file. */
const TEACHERS_FILE: string = "generator";

let offer: (candidate: Arguments | null) => void;
let judge: (passed: boolean) => void;

async function arbitraryNamed(name: string): Promise<fc.Arbitrary<Arguments>> {
  const exported = await import(TEACHERS_FILE);
  const make = exported[name] ?? exported.default?.[name];
  if (typeof make !== "function") throw new Error(`the file exports no function ${name}`);
  const arbitrary = make(fc);
  if (typeof arbitrary?.generate !== "function")
    throw new Error(`${name} does not return a fast-check arbitrary`);
  return arbitrary;
}

export async function draw(name: string, seed: number, numRuns: number): Promise<Arguments[]> {
  const drawn: Arguments[] = [];
  const collect = async (values: Arguments): Promise<boolean> => drawn.push(values) > 0;
  await fc.check(fc.asyncProperty(await arbitraryNamed(name), collect), { seed, numRuns });
  return drawn;
}

/** Replays the draw up to the input that failed, and gives the first smaller candidate; null when none is left. */
export async function startShrinking(name: string, seed: number, failed: number): Promise<Arguments | null> {
  let run = 0;
  const askJudge = async (values: Arguments): Promise<boolean> => {
    if (run++ <= failed) return run <= failed;
    offer(values);
    return new Promise((resolve) => (judge = resolve));
  };
  const property = fc.asyncProperty(await arbitraryNamed(name), askJudge);
  return new Promise((resolve) => {
    offer = resolve;
    const finish = (): void => offer(null);
    fc.check(property, { seed, numRuns: failed + 1 }).then(finish, finish);
  });
}

/** Takes the verdict on the last candidate, and gives the next. */
export function nextCandidate(passed: boolean): Promise<Arguments | null> {
  return new Promise((resolve) => {
    offer = resolve;
    judge(passed);
  });
}
