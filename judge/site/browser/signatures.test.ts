import { expect, test } from "vitest";
import { parametersIn } from "./signatures.ts";

test.each([
  ["(): void", []],
  ["(a: number, ...rest: string[]): [a, b]", ["a: number", "...rest: string[]"]],
  [
    "<T extends (x: 1) => 2>(f: (a: T, b: T) => void, m?: Map<T, T>): T",
    ["f: (a: T, b: T) => void", "m?: Map<T, T>"],
  ],
  ['(sign: "," | ")", { a, b }: Pair): 1', ['sign: "," | ")"', "{ a, b }: Pair"]],
])("%s", (signature, parameters) =>
  expect(parametersIn(signature).map((span) => signature.slice(...span))).toEqual(parameters),
);
