import fc from "fast-check";
import { expect, test } from "vitest";
import { shortened } from "./steps.ts";

test("a shortened set-up keeps its ends and its variables, and counts what it leaves out", () => {
  const inputs = fc.array(fc.constantFrom("let a = 1", "a.f()"), {
    minLength: 1,
    maxLength: 80,
    size: "max",
  });
  fc.assert(
    fc.property(inputs, fc.integer({ min: 2, max: 40 }), (own, room) => {
      const cases = own.map((input, place) => ({ input, place }));
      const lines = shortened(cases, room);
      const places = lines.flatMap((line) =>
        typeof line === "number" ? Array(line).fill(undefined) : [line.place],
      );
      expect(places).toEqual(
        cases.map((testCase) => (lines.includes(testCase) ? testCase.place : undefined)),
      );
      const earlyVariables = cases.slice(0, room).filter(({ input }) => input.startsWith("let"));
      expect(lines).toEqual(expect.arrayContaining([cases[0], ...earlyVariables, cases.at(-1)]));
      expect(lines.filter(({ input }) => input).length).toBeLessThanOrEqual(2 * room);
    }),
  );
});
