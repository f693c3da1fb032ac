import { expect, test } from "vitest";
import { grade } from "../../testing/command.ts";

test("a custom check gets a real copy of JavaScript's own objects, and a harmless one of the rest", async () => {
  const rows = [
    ["[new Date(5)]", "a[0] instanceof Date && a[0].getTime() === 5"],
    ["new Date(NaN)", "a instanceof Date && Number.isNaN(a.getTime())"],
    ["new (class Day { at = new Date(5); })()", "a.at.getTime() === 5"],
    ["/^a+$/i", "a instanceof RegExp && a.test('AA') && !a.test('b')"],
    [
      "new RangeError('far')",
      "a instanceof RangeError && a.message === 'far' && Object.keys(a).length === 0",
    ],
    [
      "new (class extends TypeError { name = 'Mine'; code = 7; })('m')",
      "a instanceof TypeError && a.name === 'Mine' && a.code === 7",
    ],
    ["new Float64Array(200).fill(0.5)", "a instanceof Float64Array && a[199] === 0.5"],
    ["new BigInt64Array([-1n])", "a instanceof BigInt64Array && a[0] === -1n"],
    ["Buffer.from('hi')", "Buffer.isBuffer(a) && String(a) === 'hi'"],
    ["new Uint8Array([1, 2]).buffer", "a instanceof ArrayBuffer && new Uint8Array(a)[1] === 2"],
    ["new String('a')", "a instanceof String && `${a}` === 'a'"],
    ["Symbol('s')", "typeof a === 'symbol' && a.description === 's'"],
    ["[1, , 3]", "a.length === 3 && !(1 in a)"],
    [
      "function add(x, y) { process.exit(1); }",
      "a instanceof Function && a.name === 'add' && a() === undefined",
    ],
    ["[Promise.resolve(1)]", "`${a[0]}` === '[Promise]'"],
    ["((self) => (self.push(self), self))([])", "`${a[0]}` === '[Circular]'"],
    ["new Uint8Array(2e6)", "`${a}`.startsWith('Uint8Array [0, 0')"],
  ];
  const cases = rows.map(
    (_, index) =>
      `    - { expression: "f(${index})", return: !oracle { oracle: custom_check, file: check.js, arguments: [${index}] } }\n`,
  );
  const report = await grade({
    plan: `- tab: t\n  testcases:\n${cases.join("")}`,
    exercise: {
      "check.js": `exports.evaluate = ({ actual: a }, index) => [${rows.map(([, check]) => `() => ${check}`)}][index]();`,
    },
    code: `const f = (index) => [${rows.map(([value]) => `() => (${value})`)}][index]();`,
    name: "mine.js",
  });
  expect(report.statuses.map((status, index) => [rows[index][0], status])).toEqual(
    rows.map(([value]) => [value, "correct"]),
  );
  expect(report.cases[0].checks[0].expected).toMatch(/check accepts/);
});
