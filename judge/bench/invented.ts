// Made-up submissions, to test and measure with classes of any size. They parse, and are not meant to run.

const OPERATORS = ["+", "-", "*", "/", "%", "<", ">", "<=", ">=", "===", "!==", "&&", "||", "??"];
const METHODS = "push slice includes indexOf concat join at split repeat has get add".split(" ");
const NAMES = "total index words result count value left right".split(" ");
const LINES_PER_FUNCTION = 10;

/** Functions of ten lines each. One seed always gives the same code, and two seeds give unrelated code. */
export function inventedFunctions(seed: number, lines: number): string[] {
  let state = Math.imul(seed + 1, 0x9e3779b1) >>> 1 || 1;
  const below = (limit: number): number => (state = (state * 48271) % 0x7fffffff) % limit;
  const pick = (options: string[]): string => options[below(options.length)]!;
  const name = (): string => pick(NAMES);
  const term = (): string =>
    pick([name(), `${below(10)}`, `${name()}[${name()}]`, `${name()}.${pick(METHODS)}(${name()})`]);
  const sum = (): string => `${term()} ${pick(OPERATORS)} ${term()}`;
  const statement = (): string =>
    pick([`${name()} ${pick(["=", "+=", "-="])} ${sum()};`, `${name()}.${pick(METHODS)}(${sum()});`]);
  const head = (): string => pick([`if (${sum()})`, `while (${sum()})`, `for (const item of ${term()})`]);
  return Array.from(
    { length: Math.ceil(lines / LINES_PER_FUNCTION) },
    (_, index) => `export function step${index}(words: string[], count: number): number {
  let total: number = ${sum()};
  ${head()} {
    ${statement()}
    ${statement()}
  }
  ${statement()}
  return ${sum()};
}
`,
  );
}

export const inventedCode = (seed: number, lines: number): string =>
  inventedFunctions(seed, lines).join("\n");

/** Each gives the code of one student in a large class. */
export const INVENTED_CLASSES: Record<string, (student: number) => string> = {
  "unrelated, 20 to 200 lines": (student) => inventedCode(student, 20 + (student % 19) * 10),
  "all the same, 200 lines": () => inventedCode(0, 200),
  "all nearly the same, 200 lines": (student) => inventedCode(0, 190) + inventedCode(student + 1, 10),
  "three groups of copies, 200 lines": (student) => inventedCode(student % 3, 200),
  "copies in twos, 200 lines": (student) => inventedCode(student >> 1, 200),
};
