// How many copies are found that were planted in made-up classes.
import { findSimilar } from "../similarity/find.ts";
import { inventedFunctions } from "./invented.ts";

const [CLASSES, STUDENTS] = [40, 30];
const STARTER = inventedFunctions(0, 20);

function withLogs(code: string): string {
  let statements = 0;
  return code.replace(/^.*;$/gm, (line) => (++statements % 4 === 0 ? `console.log(total);\n${line}` : line));
}

/** Each gives the files of a copy, from the original's functions. */
const DISGUISES: Record<string, (functions: string[]) => string[]> = {
  unchanged: (functions) => [functions.join("\n")],
  "renamed, reformatted, without types, reordered, split": (functions) =>
    functions.toReversed().map((code) =>
      code
        .replace(/: (number|string\[\])/g, "")
        .replace(/\b(total|words|count|step\d+)\b/g, "my_$1")
        .replace(/\n */g, " "),
    ),
  "one closing brace missing": (functions) => [functions.join("\n").replace("\n  }\n", "\n")],
  "a console.log before every fourth statement": (functions) => [withLogs(functions.join("\n"))],
};

export async function benchCopies(): Promise<void> {
  const disguises = Object.entries(DISGUISES).map(([name, apply]) => ({
    name,
    apply,
    scores: [] as number[],
  }));
  let others = 0;
  for (let round = 0; round < CLASSES; round++) {
    const originals = Array.from({ length: STUDENTS }, (_, student) => [
      ...STARTER,
      ...inventedFunctions(1 + round * STUDENTS + student, 10 + ((round + student) % 10) * 10),
    ]);
    const works = [
      ...originals.map((functions, at) => ({ name: `student ${at}`, texts: [functions.join("\n")] })),
      ...disguises.map(({ apply }, at) => ({ name: `copy ${at}`, texts: apply(originals[at]!) })),
    ].map(({ name, texts }) => ({ name, files: texts.map((text, at) => ({ name: `${at}.ts`, text })) }));
    const { pairs, total } = await findSimilar(works, [STARTER.join("\n")]);
    others += total;
    for (const [at, { scores }] of disguises.entries()) {
      const pair = pairs.find(({ first, second }) => first === `copy ${at}` && second === `student ${at}`);
      if (!pair) continue;
      scores.push(pair.similarity);
      others--;
    }
  }
  for (const { name, scores } of disguises) {
    const high = scores.filter((score) => score >= 0.8).length;
    const median = scores.toSorted((a, b) => a - b)[scores.length >> 1];
    console.log(`${name}: ${scores.length} of ${CLASSES} listed, ${high} at 0.8 or more, median ${median}`);
  }
  const size = STUDENTS + disguises.length;
  console.log(`other pairs: ${others} of ${CLASSES * ((size * (size - 1)) / 2 - disguises.length)} listed`);
}
