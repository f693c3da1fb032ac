import { expect, test } from "vitest";
import { literalArguments, moreInputs } from "./more-inputs.ts";

const invented = (...calls) =>
  moreInputs(
    calls.map((input) => ({ context: {}, cases: [{ input, code: input, testCase: {} }] })),
    [],
  ).map(({ cases }) => JSON.parse(cases[0].input.slice(2, -1)));

test("records get no tie in a field where the cases have none", () => {
  const lists = invented('f([["a", 3], ["a", 1], ["b", 2]])', 'f([["b", 2]])');
  expect(lists.some(({ length }) => length === 2)).toBe(true);
  for (const rows of lists) expect(new Set(rows.map(([, score]) => score)).size).toBe(rows.length);
});

test("only a bare call has literal arguments", () => {
  expect(literalArguments('f([1], "a")', "f")).toMatchObject([{ kind: "list" }, { value: "a" }]);
  for (const input of ["f(g(1))", "f(1).length", "f(xs, 2)", "g(1)"])
    expect(literalArguments(input, "f")).toBeUndefined();
});
