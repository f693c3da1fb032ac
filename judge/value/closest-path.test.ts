import { expect, test } from "vitest";
import { closestPaths } from "./closest-path.ts";

test.for([
  ["../src/stack.js", ["stack.ts", "src/stack.ts", "queue.ts"], ["src/stack.ts"]],
  ["./stack", ["lib/Stack.mjs", "deep/lib/stack.js"], ["lib/Stack.mjs"]],
  ["./stack", ["stack/index.js", "stack.test.js"], ["stack/index.js"]],
  ["./stack", ["stack.json", "lib/stack.js"], ["lib/stack.js"]],
  ["./stack.json", ["stack.js", "data/stack.json"], ["data/stack.json"]],
  ["..", ["index.js", "other.js"], ["index.js"]],
  ["./stack", ["a/stack.js", "b/stack.js"], ["a/stack.js", "b/stack.js"]],
  ["src/stack", ["src/queue.js", "haystack.js"], []],
])("%s among %j means %j", ([wanted, names, found]) => {
  expect(closestPaths(wanted, names)).toEqual(found);
});
