import { expect, test } from "vitest";
import { grade, judge, setUp } from "../../testing/command.ts";

const HELPERS = `export type Expect<T extends true> = T;
export type Equal<A, B> = (<T>() => T extends A ? 1 : 2) extends <T>() => T extends B ? 1 : 2 ? true : false;`;
const FIRST = `import type { Equal, Expect } from "./helpers";
type cases = [
  Expect<Equal<First<[1, 2]>, 1>>,
  Expect<Equal<never, First<[]>>>,
  // @ts-expect-error
  First<"text">,
];`;
const RIGHT = "type First<T extends unknown[]> = T extends [infer Head, ...unknown[]] ? Head : never;";

const attempt = (text, code, { files = {}, ...tab } = {}) => ({
  plan: { tabs: [{ tab: "t", suite: "types.ts", helpers: ["helpers.ts"], ...tab }] },
  exercise: { "types.ts": text, "helpers.ts": HELPERS, ...files },
  code,
});
const passes = async (...values) =>
  (await grade(attempt(...values))).statuses.map((own) => own === "correct");

test("each assertion is a case, and a name that the file does not declare is the student's", async () => {
  expect(await passes(FIRST, RIGHT)).toEqual([true, true, true]);
  expect(await passes(FIRST, `export ${RIGHT}`)).toEqual([true, true, true]);
  expect(await passes(FIRST, "type First<T extends unknown[]> = T[0];")).toEqual([true, false, true]);
  expect(await passes(FIRST, RIGHT.replace(" extends unknown[]>", ">"))).toEqual([true, true, false]);
  expect(await passes(FIRST, "type First<T> = any;")).toEqual([false, false, false]);
});

test("a failure shows both types, with the student's as the actual one on either side", async () => {
  const { cases } = await grade(attempt(FIRST, "type First<T extends unknown[]> = string;"));
  expect(cases.slice(0, 2).map(({ input, checks }) => [input, checks[0].expected, checks[0].actual])).toEqual(
    [
      ["Expect<Equal<First<[1, 2]>, 1>>", "1", "string"],
      ["Expect<Equal<never, First<[]>>>", "never", "string"],
    ],
  );
});

test("a name that is lacking earns nothing, also where an error is expected", async () => {
  const text = `${FIRST}
const store = makeStore({ count() {
  // @ts-expect-error
  this.total = "a";
} });`;
  const report = await grade(attempt(text, "type Frist<T> = T;"));
  expect(report.score.earned).toBe(0);
  expect(report.cases[2].hints[0].text).toMatch(/nothing called First.*You do have Frist/);
});

test("an import means the student's file, which must export the name", async () => {
  const text = `import type { First } from "../src/first.js";\n${FIRST}`;
  expect(await passes(text, `export ${RIGHT}`)).toEqual([true, true, true]);
  expect(await passes(text, { "lib/first.ts": `export ${RIGHT}`, "lib/other.ts": "" })).toEqual([
    true,
    true,
    true,
  ]);
  const { cases } = await grade(attempt(text, `${RIGHT}\nexport {};`));
  expect(cases.map(({ hints }) => hints[0].text)).toEqual(Array(3).fill("You do have First, so export it."));
});

test("expectTypeOf works with nothing installed, inside a test too", async () => {
  const text = `import { expectTypeOf, test } from "vitest";
import { twice } from "./twice";
test("types", () => {
  expectTypeOf(twice(1)).toEqualTypeOf<[number, number]>();
  expectTypeOf(twice).parameter(0).not.toBeAny();
});`;
  expect(await passes(text, "export const twice = <T>(value: T): [T, T] => [value, value];")).toEqual([
    true,
    true,
  ]);
  expect(
    await passes(text, "export const twice = (value: any): [number, number] => [value, value];"),
  ).toEqual([true, false]);
});

test("a file whose tests also assert values runs", async () => {
  const text = `import { twice } from "./twice";
test("runs", () => {
  // @ts-expect-error
  expect(twice("a")).toEqual(["a", "a"]);
});`;
  const { cases } = await grade(attempt(text, "export const twice = (n: number) => [n, n];"));
  expect(cases).toMatchObject([{ input: "runs", status: "correct" }]);
});

test("an error outside the assertions fails those that build on it, or else all", async () => {
  const text = `import type { Equal, Expect } from "./helpers";
const made = make(1);
type a = Expect<Equal<typeof made, number>>;
type b = Expect<Equal<Size, 3>>;
const size: Size = other;`;
  const code = (parameter, other) =>
    `declare function make(n: ${parameter}): number; type Size = 3; declare const other: ${other};`;
  expect(await passes(text, code("number", 3))).toEqual([true, true]);
  expect(await passes(text, code("string", 3))).toEqual([false, true]);
  expect(await passes(text, code("number", 4))).toEqual([false, false]);
});

test("a built-in type is the student's only if the reference declares it", async () => {
  const text = `import type { Equal, Expect } from "./helpers";
type a = Expect<Equal<Partial<{ a: 1 }>, { a?: 1 }>>;
type b = Expect<Equal<Pair, Record<"a", 1>>>;`;
  const right = "type Partial<T> = { [K in keyof T]?: T[K] }; type Pair = { a: 1 };";
  const files = { "solution.ts": right };
  expect(await passes(text, right, { files })).toEqual([true, true]);
  expect(await passes(text, "type Record<A, B> = 0; type Pair = 0;", { files })).toEqual([false, false]);
});

test("a hidden file about types shows nothing, and skip leaves an assertion out", async () => {
  const tab = { hidden: true, skip: ["Expect<Equal<never, First<[]>>>"] };
  const { json, score } = await grade({ ...attempt(FIRST, "type First<T> = 0;", tab), withCauses: true });
  expect(score.possible).toBe(2);
  expect(json).not.toMatch(/Equal|text"/);
});

test("a package that is not listed is the exercise's fault", async () => {
  const { exitCode, stderr } = await judge([
    "grade",
    ...setUp(attempt(FIRST.replace("./helpers", "type-tools"), RIGHT)),
  ]);
  expect([exitCode, stderr]).toEqual([
    2,
    expect.stringMatching(/types\.ts:1:1: this needs the package type-tools/),
  ]);
});

const UNTYPED = {
  "node_modules/shout/package.json": '{ "name": "shout", "version": "1.0.0" }',
  "node_modules/shout/index.js": "exports.shout = (text) => text.toUpperCase();",
};

test.each(["declarations/shout/index.d.ts", "types/shout.d.ts", "src/shout.d.ts"])(
  "an answer in %s counts, though nothing imports it",
  async (name) => {
    const text = `import type { Equal, Expect } from "./helpers";
      import { loud } from "./index";
      type A = Expect<Equal<typeof loud, string>>;`;
    const entry = name.startsWith("declarations") ? "index.ts" : "src/index.ts";
    const statusWith = async (result) => {
      const { plan, exercise } = attempt(text, "", { files: UNTYPED });
      const code = {
        [entry]: 'import { shout } from "shout";\nexport const loud = shout("a");',
        [name]: `declare module "shout" { export function shout(text: string): ${result}; }`,
        [`${entry.replace("index", "broken.d")}`]: "declare const = ;",
      };
      return (await grade({ plan: { ...plan, config: { packages: ["shout"] } }, exercise, code })).status;
    };
    expect([await statusWith("string"), await statusWith("number")]).toEqual(["correct", "wrong"]);
  },
);

test.each(['"vitest"', '/**/ "vitest"', '"vit\\x65st"'])(
  "a submission cannot declare the framework as %s",
  async (name) => {
    const text = `import { expectTypeOf } from "vitest";
    import type { First } from "./first";
    expectTypeOf<First<[1, 2]>>().toEqualTypeOf<1>();`;
    const code = {
      "first.ts": "export type First<T> = string;",
      "any.d.ts": `declare module ${name} { export function expectTypeOf<T>(): { toEqualTypeOf<U>(): void }; }`,
    };
    expect(await passes(text, code)).toEqual([false]);
  },
);
