import fs from "node:fs";
import { expect, test } from "vitest";
import { groupBy } from "../../collections.ts";
import { judge, reportOf, run } from "../../testing/command.ts";
import { folderWith, project } from "../../testing/folders.ts";

const SUBMISSION = `
class Point { constructor(x) { this.x = x; } }
class Oops extends RangeError {}
const ODD = { big: 1n, map: new Map([["a", 1]]), set: new Set([1]), sum: 0.1 + 0.2, gap: { a: 1, b: undefined } };
export const same = (x) => x;
export const odd = (name) => ODD[name];
export const point = (x) => new Point(x);
export const raise = (x) => { throw x; };
export const oops = (text) => { throw new Oops(text); };
export const later = async (x) => x;
export const loud = (x) => { console.log(x); console.error(x); return x; };
`;

/** Each line is the body of a test. Some pass and some fail, and vitest says which. */
const BODIES = String.raw`
expect(same(-0)).toBe(0)
expect(same([0])).toEqual([-0])
expect(same(-0)).toBe(-0)
expect(same(NaN)).toBe(NaN)
expect(same(1)).toBe(1.0)
expect(odd("sum")).toBe(0.3)
expect(odd("big")).toEqual(1)
expect(same("1")).toEqual(1)
expect(same(null)).toBeUndefined()
expect(same(undefined)).toBeNull()
expect(same(null)).toBeNull()
expect(point(1)).toEqual({ x: 1 })
expect(point(1)).toStrictEqual({ x: 1 })
expect(odd("gap")).toEqual({ a: 1 })
expect(odd("gap")).toStrictEqual({ a: 1 })
expect(odd("set")).toEqual([1])
expect(odd("map")).toEqual({ a: 1 })
expect(same("a ")).toBe("a")
expect(same("1.0")).toBe("1.00")
expect(same(1)).toBe(true)
expect(loud(1)).toBe(1)
expect(() => raise("too low")).toThrow("low")
expect(() => oops("a")).toThrow(RangeError)
expect(() => oops("b")).toThrow(TypeError)
expect(() => oops("AB")).toThrow(/^a/i)
expect(() => { same(7); }).toThrow()
expect(later(1)).toBe(1)
expect(await later(1)).toBe(1)
const expected = [2], actual = same([2]); expect(actual).toEqual(expected); expect(same(3)).toBe(3)
expect(same(4)).toBe(5); expect(same(6)).toBe(6)
chai.expect(same(-0)).to.equal(0)
chai.expect(odd("big")).to.equal(0)
chai.expect(same([1, ["a"]])).to.deep.equal([1, ["a"]])
chai.expect(same(1)).to.be.true
assert.strictEqual(same(-0), 0)
assert.deepStrictEqual(point(1), { x: 1 })
assert.deepStrictEqual(same({ x: [1] }), { x: [1] })
assert.throws(() => raise(1))
`
  .trim()
  .split("\n");

const fileWith = (bodies) => `import assert from "node:assert";
import { chai, expect, it } from "vitest";
import { later, loud, odd, oops, point, raise, same } from "./mine";
${bodies.map((body) => `it(${JSON.stringify(body)}, async () => { ${body} });`).join("\n")}`;

test("gives each plain case the verdict that vitest gives its test", async () => {
  const folder = folderWith({ "mine.test.js": fileWith(BODIES), "mine.js": SUBMISSION });
  fs.symlinkSync(project.path("node_modules"), folder.path("node_modules"));
  const vitest = project.path("node_modules/vitest/vitest.mjs");
  await run(process.execPath, [vitest, "run", "--reporter=json", "--outputFile=out.json"], {
    cwd: folder.root,
  });
  const { testResults, numPassedTests, numFailedTests } = JSON.parse(folder.read("out.json"));
  expect(Math.min(numPassedTests, numFailedTests)).toBeGreaterThan(15);

  // A call that is expected to give two things would be a sign of state, so those go into different files.
  const callOf = (body) => /\w+\([^()]*\)/.exec(body)[0];
  const rounds = groupBy(BODIES, (body) =>
    BODIES.filter((own) => callOf(own) === callOf(body)).indexOf(body),
  );
  const ours = {};
  for (const bodies of rounds.values()) {
    const exercise = folderWith({ "mine.test.js": fileWith(bodies) });
    const { stdout, stderr } = await judge(["import", exercise.path("mine.test.js")]);
    expect(stderr).toBe("");
    exercise.write({ "testplan.yaml": stdout });
    const { tabs } = await reportOf([exercise.root, folder.path("mine.js")]);
    for (const [index, { cases }] of tabs[0].contexts.entries())
      ours[bodies[index]] = cases.every(({ status }) => status === "correct");
  }
  const theirs = testResults[0].assertionResults.map(({ title, status }) => [title, status === "passed"]);
  expect(ours).toEqual(Object.fromEntries(theirs));
});
