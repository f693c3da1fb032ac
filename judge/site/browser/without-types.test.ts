import fs from "node:fs";
import { expect, test } from "vitest";
import { parse } from "../../analysis/syntax.ts";
import { project } from "../../testing/folders.ts";
import { withoutTypes } from "./without-types.ts";

test.each([
  [
    "export function f<T>(a: T[], b?: number): T {\n  // Go.\n  return a[0]! as T;\n}\n",
    "export function f(a, b) {\n  // Go.\n  return a[0];\n}\n",
  ],
  [
    'import type { A } from "./a";\nexport interface B {}\n\ntype C = 1;\nconst m = new Map<A, B>();',
    "const m = new Map();",
  ],
  [
    "class A extends B<C> implements D, E {\n  private readonly n: number = 0;\n}",
    "class A extends B {\n  n = 0;\n}",
  ],
  [
    'import * as all from "a";\nfunction isText(a: unknown): a is string {}',
    'import * as all from "a";\nfunction isText(a) {}',
  ],
  ["enum A { B }\n\nlet a: A;", "// enum A { B }\n\n// let a: A;"],
  ["class A { constructor(private b: 1) {} }", "// class A { constructor(private b: 1) {} }"],
])("%j", (typed, plain) => expect(withoutTypes(typed)).toBe(plain));

test.each(["faro-shuffle", "hash-table", "word-grid"])("the starter of %s becomes JavaScript", (name) => {
  const plain = withoutTypes(fs.readFileSync(project.path(`exercises/${name}/starter.ts`), "utf8"));
  expect([parse("starter.mjs", plain).errors, /^export /m.test(plain)]).toEqual([[], true]);
});
