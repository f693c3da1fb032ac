import { transformSync } from "esbuild";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { inventedCode, inventedFunctions } from "../bench/invented.ts";
import { MAX_COMPARED, findSimilar } from "./find.ts";
import { MATCHES_EACH } from "./ranking.ts";

const worksOf = (texts) =>
  Object.entries(texts).map(([name, own]) => ({
    name,
    files: [own].flat().map((text, index) => ({ name: `${index}.ts`, text })),
  }));
const find = (texts, ...starters) => findSimilar(worksOf(texts), starters);
const many = (prefix, count, textOf) =>
  Object.fromEntries(Array.from({ length: count }, (_, index) => [prefix + index, textOf(index)]));
const scoreOf = async (a, b, ...starters) => (await find({ a, b }, ...starters)).pairs[0]?.similarity;
const namesIn = (pairs) => [...new Set(pairs.flatMap(({ first, second }) => [first, second]))].sort();
const textsOf = (side, test) =>
  side.flatMap(({ text, spans }) => spans.filter(test).map(({ from, to }) => text.slice(from, to)));

const TALLY = `export function tally(text: string): Map<string, number> {
  const counts = new Map<string, number>();
  for (const word of text.toLowerCase().split(" ")) {
    if (word.length === 0) continue;
    counts.set(word, (counts.get(word) ?? 0) + 1);
  }
  return counts;
}
`;
const COMMONEST = `export function commonest(text: string, limit: number): string[] {
  const rows = [...tally(text)].sort((a, b) => b[1] - a[1] || a[0].localeCompare(b[0]));
  if (limit > rows.length) throw new RangeError("too few words");
  return rows.slice(0, limit).map((row) => row[0]);
}
`;
const ORIGINAL = TALLY + COMMONEST;
const OTHER_WAY = `export function commonest(text: string, limit: number): string[] {
  const counts: Record<string, number> = {};
  text.toLowerCase().split(" ").filter(Boolean).forEach((word) => { counts[word] = (counts[word] || 0) + 1; });
  const words = Object.keys(counts).sort();
  if (words.length < limit) throw new RangeError("too few words");
  return words.sort((a, b) => counts[b] - counts[a]).slice(0, limit);
}
`;
const renamed = (text) => text.replace(/\b(text|counts|words?|rows?|limit|tally|total|index)\b/g, "my_$1");

describe("two students alone", () => {
  test.for([
    ["renamed", renamed(ORIGINAL)],
    ["reordered", COMMONEST + TALLY],
    ["split over files", [`import { tally } from "./1.ts";\n${COMMONEST}`, TALLY]],
    [
      "compiled",
      transformSync(ORIGINAL, { loader: "ts", minifyWhitespace: true, minifyIdentifiers: true }).code,
    ],
    ["beside its compiled twin", [ORIGINAL, transformSync(ORIGINAL, { loader: "ts" }).code]],
  ])("a copy that is %s scores 1", async ([, copy]) => {
    expect(await scoreOf(ORIGINAL, copy)).toBe(1);
  });

  test.for([
    [
      "does not compile",
      ORIGINAL.replace("continue;\n", "continue;;)\n").replace("return counts;\n}", "return counts"),
    ],
    ["has a line more", ORIGINAL.replace("  return counts", "  console.log(counts);\n  return counts")],
  ])("a copy that %s is found", async ([, copy]) => {
    expect(await scoreOf(ORIGINAL, copy)).toBeGreaterThan(0.8);
  });

  test("another solution is no match", async () => {
    expect(await find({ a: ORIGINAL, b: OTHER_WAY })).toMatchObject({ pairs: [], short: [], common: [] });
  });

  test("the same short answer is no match, nor is no answer", async () => {
    const sum =
      "export function sum(all) { let total = 0; for (let i = 0; i < all.length; i++) total += all[i]; return total; }";
    const result = await find({ a: sum, b: sum, c: "", d: [], e: undefined });
    expect(result).toMatchObject({ pairs: [], short: ["a", "b", "c", "d", "e"] });
  });
});

describe("the starter", () => {
  const starter = inventedCode(50, 80);

  test("is no evidence, even renamed, and does not water a copy down", async () => {
    expect(await scoreOf(renamed(starter) + ORIGINAL, renamed(starter) + OTHER_WAY, starter)).toBeUndefined();
    expect(await scoreOf(starter + ORIGINAL, renamed(starter) + OTHER_WAY)).toBeGreaterThan(0.5);
    expect(await scoreOf(starter + ORIGINAL, renamed(starter) + ORIGINAL, starter)).toBe(1);
    expect(await scoreOf(starter + ORIGINAL, ORIGINAL, starter)).toBeGreaterThan(0.95);
  });

  test("is no evidence with the same short line between all of its own", async () => {
    const filled = starter.replaceAll(/(?<=[;{])\n/g, "\ntotal++;\n");
    expect(await scoreOf(filled, filled, starter)).toBeUndefined();
  });

  test("is no evidence with its blanks filled in alike", async () => {
    const blanks = (word) =>
      starter.replaceAll(/ ([-+*/%<>=!&|?]+) (?=.*;)(?!.* [-+*/%<>=!&|?]+ )/g, ` $1 ${word} - `);
    expect(await scoreOf(blanks("words.length"), blanks("words.length"), blanks("0"))).toBeUndefined();
  });

  test("does not hide a copy between its lines", async () => {
    const own = inventedCode(51, 80).match(/^ +(?!let|return).*;$/gm);
    let next = 0;
    const filled = starter.replaceAll(/(?<=;)\n/g, () => `\n${own[next++] ?? ""}\n`);
    const { pairs, comparisons } = await find({ a: filled, b: renamed(filled) }, starter);
    expect(pairs[0].similarity).toBe(1);
    const shared = textsOf(comparisons[0].sides[0], ({ stretch }) => stretch);
    expect(shared.filter((text) => !own.some((line) => line.includes(text)))).toEqual([]);
    expect(shared.length).toBeGreaterThan(own.length / 2);
  });
});

describe("a class", () => {
  const honest = (count) => many("honest", count, (index) => inventedCode(index, 20));

  test.for([
    ["other code", honest(25)],
    ["nothing", many("absent", 25, () => "")],
  ])("a ring of five is found among 25 who handed in %s", async ([, others]) => {
    const ring = many("ring", 5, (index) => (index % 2 ? renamed(ORIGINAL) : ORIGINAL));
    const { pairs } = await find({ ...others, ...ring });
    expect([namesIn(pairs), pairs.map(({ similarity }) => similarity)]).toEqual([
      Object.keys(ring),
      Array(10).fill(1),
    ]);
  });

  test("what half of it has is no evidence, and does not hide a copy", async () => {
    const lecture = inventedCode(99, 100);
    const attended = many("attended", 13, (index) => lecture + inventedCode(100 + index, 20));
    const result = await find({ ...honest(15), ...attended, a: lecture + ORIGINAL, b: lecture + ORIGINAL });
    expect(result.pairs).toEqual([{ first: "a", second: "b", similarity: 1 }]);
    const [side] = result.comparisons[0].sides;
    expect(textsOf(side, ({ stretch }) => stretch).join()).not.toContain("step");
    expect(textsOf(side, ({ stretch }) => !stretch).join()).toContain("step3");
  });

  test("when all have the same code, they are named and not paired", async () => {
    const same = many("s", 8, () => ORIGINAL);
    expect(await find(same)).toMatchObject({ pairs: [], common: Object.keys(same) });
  });

  test("a large group crowds no one out, and the event loop turns", async () => {
    const group = many("group", 130, () => inventedCode(900, 60));
    const partly = { y: inventedCode(901, 30), z: inventedCode(901, 30) + inventedCode(902, 20) };
    let turns = 0;
    const timer = setInterval(() => turns++, 0);
    const { pairs, total, comparisons } = await find({ ...honest(400), ...group, ...partly });
    clearInterval(timer);
    expect([total, comparisons.length]).toEqual([(130 * 129) / 2 + 1, MAX_COMPARED.pairs]);
    expect(pairs.length).toBeLessThanOrEqual(130 * MATCHES_EACH + 1);
    expect(namesIn(pairs)).toEqual(Object.keys({ ...group, ...partly }).sort());
    expect([pairs.at(-1).first, comparisons[1].pair]).toEqual(["y", pairs.length - 1]);
    expect(turns).toBeGreaterThan(0);
  });

  test("long pairs are all listed, and fewer are laid side by side", async () => {
    const comment = `/*${" ".repeat(MAX_COMPARED.characters / 6)}*/`;
    const { pairs, comparisons } = await find(
      many("s", 10, (index) => comment + inventedCode(index >> 1, 20)),
    );
    expect([pairs.length, comparisons.length]).toEqual([5, 3]);
  });

  test("the result is sorted, and the same in any order", async () => {
    const functions = inventedFunctions(7, 60);
    const classes = fc.array(fc.shuffledSubarray(functions), { maxLength: 5 });
    await fc.assert(
      fc.asyncProperty(classes, async (parts) => {
        const works = worksOf(many("s", parts.length, (index) => parts[index].join("")));
        const result = await findSimilar(works, []);
        expect(await findSimilar(works.toReversed(), [])).toEqual(result);
        const scores = [1, ...result.pairs.map(({ similarity }) => similarity), 0.5];
        expect(scores).toEqual(scores.toSorted((a, b) => b - a));
      }),
      { numRuns: 25 },
    );
  });
});

describe("the shared stretches", () => {
  const numbered = (side, number) => textsOf(side, ({ stretch }) => stretch === number);

  test("have one number on both sides, across files", async () => {
    const { comparisons } = await find({ a: ORIGINAL, b: [renamed(COMMONEST), renamed(TALLY)] });
    const [left, right] = comparisons[0].sides;
    const whole = (text) => [text.replace(/\n}\n$/, "")];
    expect([numbered(left, 1), numbered(left, 2)]).toEqual([whole(TALLY), whole(COMMONEST)]);
    expect([numbered(right, 1), numbered(right, 2)]).toEqual([
      whole(renamed(TALLY)),
      whole(renamed(COMMONEST)),
    ]);
  });

  test("run on through long code and many repeats", async () => {
    const body = `${inventedCode(3, 300)
      .match(/^ +(?!let|return).*;$/gm)
      .join("\n")}\n${"f(a, 1);\n".repeat(500)}`.trim();
    const { comparisons } = await find({ a: body, b: body });
    expect(comparisons[0].sides[1][0].spans).toEqual([{ from: 0, to: body.length, stretch: 1 }]);
  });
});

test("works of one owner are no pair, and only their closest to a classmate is listed", async () => {
  const works = worksOf({
    "ann 1": ORIGINAL,
    "ann 2": ORIGINAL + inventedCode(1, 20),
    "bo 0": "",
    "bo 1": renamed(ORIGINAL),
    "bo 2": OTHER_WAY,
    "cy 1": inventedCode(2, 20),
    "cy 2": inventedCode(2, 20),
  }).map((work) => ({ ...work, owner: work.name.split(" ")[0] }));
  const pairs = [{ first: "ann 1", second: "bo 1", similarity: 1 }];
  expect(await findSimilar(works, [])).toMatchObject({ pairs, total: 1, submissions: 3, short: [] });
  expect((await findSimilar(works, [], ["bo"])).pairs).toEqual(pairs);
  expect((await findSimilar(works, [], ["cy"])).pairs).toEqual([]);
});
