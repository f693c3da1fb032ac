import { expect, test } from "vitest";
import { grade, planOf, returns } from "../testing/command.ts";
import { parse } from "./syntax.ts";
import { usageOf } from "./usage.ts";

const STACK = "class Stack { items = []; reverse() { return this; } }\n";

/** How sure the surest use of the subject is. */
function useOf(subject, code, others = {}) {
  const files = Object.entries({ "mine.ts": code, ...others }).map(([name, text]) => ({ name, text }));
  const uses = usageOf(files.map((file) => ({ ...file, tree: parse(file.name, file.text).tree })))
    .flatMap((use) => use.occurrences)
    .filter((use) => use.subject === subject);
  if (uses.some((use) => use.isCertain)) return "certain";
  return uses.some((use) => use.isOnArgument) ? "on an argument" : uses.length > 0 ? "doubtful" : "none";
}

test.for([
  "class U { static reverse(xs) { return xs.reverse(); } }",
  "class U { reverse(xs) { return xs.reverse(); } }",
  "const U = { reverse: (xs) => xs.reverse() };",
  "export function reverse(xs) { return xs.reverse(); }",
  "exports.reverse = (xs) => xs.reverse();",
  "const options = { reverse: true };\nconst f = (xs) => xs.reverse();",
  "const options = { reverse: 'yes' };\nconst f = (xs) => (options.reverse ? xs?.reverse() : xs);",
  "function f(xs, o) { o.reverse = true; return xs.reverse(); }",
  "class A { reverse = false; run(xs) { return xs.reverse(); } }",
  "class A { constructor(private reverse: boolean) {} run(xs: number[]) { return xs.reverse(); } }",
  "class A { items = []; reverse() { if (this.ready) this.items.reverse(); } }",
  "class A { #items = [1]; reverse() { const copy = [...this.#items]; return copy.reverse(); } }",
  "class A { constructor(items) { this.items = items; } reverse() { this.items.reverse(); } }",
  "class A { constructor(xs) { this.xs = xs; } reverse() { if (this.xs.length) this.xs.reverse(); } }",
  "class A { constructor(private xs: readonly number[] | null) {} reverse() { this.xs?.reverse(); } }",
  "class A { get all() { return [1]; } reverse() { return this.all.reverse(); } }",
  "class A extends Array { reverse() { return super.reverse(); } }",
  `${STACK}class A extends Array { flip() { return this.reverse(); } }`,
  "function A() { this.items = []; }\nA.prototype.reverse = function () { this.items.reverse(); };",
  `${STACK}console.log(new Stack());\nconst f = (text) => text.split('').reverse().join('');`,
  `${STACK}const f = (xs) => Array.from(xs).reverse();`,
  `${STACK}const f = (xs) => (xs as number[]).reverse();`,
  `${STACK}const f = (xs: Array<Stack>) => xs.reverse();`,
  `${STACK}const f = (s: Stack) => s.items.reverse();`,
  `${STACK}const digits = () => [1];\nconst f = () => digits().reverse();`,
  `${STACK}class Queue { items = new Stack(); }\nconst f = () => new Stack().items.reverse();`,
  `${STACK}const f = (xs) => Array.prototype.reverse.call(xs);`,
  `${STACK}const f = (xs) => [].reverse.call(xs);`,
  `${STACK}const { reverse } = [];\nconst f = (xs) => reverse.apply(xs);`,
  "const f = (xs) => Reflect.apply(xs.reverse, xs, []);",
  "const f = (xs) => xs.map([].reverse, xs);",
  "function f(xs) { const turn = xs.reverse; return turn.call(xs); }",
])("JavaScript's reverse is used in %j", (code) => {
  expect(useOf("reverse", code)).toBe("certain");
});

test.for([
  "class A { reverse() {} flip() { return this.reverse(); } }",
  "class A { static reverse() {} static flip() { this.reverse(); A.reverse(); } }",
  `${STACK}const stack = new Stack();\nstack.reverse().reverse();`,
  `${STACK}let stack = null;\nstack = new Stack();\nstack!.reverse();`,
  `${STACK}let stack = undefined;\nstack = new Stack();\nstack.reverse();`,
  `${STACK}stack = new Stack();\nstack.reverse();`,
  `${STACK}const make = () => new Stack();\nmake().reverse();`,
  `${STACK}const flip = (stack) => stack.reverse();\nflip(new Stack());`,
  `${STACK}const flip = (stack: Stack | undefined) => stack?.reverse();`,
  `${STACK}class Queue { constructor(private back: Stack) {} flip() { this.back.reverse(); } }`,
  `${STACK}class Queue { back = new Stack(); flip() { const { back } = this; back.reverse(); } }`,
  `${STACK}class Deck extends Stack { reverse() { return super.reverse(); } flip() { this.reverse(); } }`,
  "const util = { reverse(xs) {}, flip(xs) { this.reverse(xs); } };\nutil.reverse([]);\n({ ...util }).reverse([]);",
  "function make() { const reverse = () => 1; return { reverse }; }\nconst { reverse } = make();\nreverse();",
  "function A() {}\nA.prototype.reverse = function () {};\nnew A().reverse();",
  "function A() {}\nA.prototype = { reverse() {} };\nnew A().reverse();",
  "function A() { this.reverse = () => 1; const self = this; self.reverse(); }",
  "namespace U { export function reverse() {} }\nU.reverse();",
  "enum Gear { reverse }\nGear.reverse;",
  "const f = (options) => (options.reverse ? 1 : 2);",
  "function f({ reverse = false }) { return reverse ? 1 : 2; }",
  "import * as util from './util';\nutil.reverse([]);",
  "import { Stack } from './util';\nnew Stack().reverse();",
  "import Deck from './util';\nnew Deck().reverse();",
  "const { reverse, Stack } = require('./old');\nreverse([]);\nnew Stack().reverse();\nrequire('./old').reverse();",
])("JavaScript's reverse is not used in %j", (code) => {
  const others = {
    "util.ts": `export function reverse() {}\nexport ${STACK}export default class { reverse() {} }`,
    "old.js": `${STACK}module.exports = { reverse() {}, Stack };`,
  };
  expect(useOf("reverse", code, code.includes("'./") ? others : {})).toBe("none");
});

test.for([
  `${STACK}const all = [new Stack()];\nfor (const stack of all) stack.reverse();\nall[0].reverse();`,
  `${STACK}const all = new Map([[1, new Stack()]]);\nall.get(1).reverse();\nall.forEach((own) => own.reverse());`,
  `${STACK}const all = { a: new Stack() };\nconst f = (key) => all[key].reverse();`,
  `${STACK}const f = (...all) => all.pop().reverse();\nf(1, new Stack());`,
  `${STACK}const make = async () => new Stack();\nmake().then((own) => own.reverse());\n(await make()).reverse();`,
  `${STACK}Object.freeze(new Stack()).reverse();\nnew Proxy(new Stack(), {}).reverse();`,
  "class A {}\nObject.assign(A.prototype, { reverse() {} });\nnew A().reverse();",
  "class A { flip() { this.reverse(); } }\nclass B extends A { reverse() {} }",
  "class A { reverse() {} copy() { return new this.constructor().reverse(); } }",
  "class A extends Array { reverse() { return 1; } flip() { this.reverse(); } }",
  "class L { constructor(next) { this.next = next; } reverse() { if (this.next) this.next.reverse(); } }",
  "class T { constructor(parts) { this.parts = parts; } reverse() { this.parts.forEach((own) => own.reverse()); } }",
  "class T { constructor(parts) { this.parts = parts; } reverse() { for (const own of this.parts) own.reverse(); } }",
])("the doubt about reverse goes in the student's favour in %j", (code) => {
  expect(useOf("reverse", code)).toMatch(/doubtful|on an argument/);
});

test.for([
  ["push", "class S { items = []; push(x) { this.items.push(x); } }", "certain"],
  ["length", "class L { length = 0; add() { this.length++; } }", "none"],
  ["length", "class L { items = []; get length() { return this.items.length; } }", "certain"],
  ["size", "class L { size() { return new Set().size; } }", "certain"],
  ["max", "const range = { max: 1 };\nrange.max;\nconst f = (own) => own.max;", "none"],
  ["sort", "class A { rows = [[1]]; sort() { this.rows.forEach((row) => row.sort()); } }", "on an argument"],
  ["recursion", "class S { add() {} }\nclass Q { s = new S(); add() { this.s.add(); } }", "none"],
  ["recursion", "const area = () => 1, geo = { area };\nclass A { area() { return geo.area(); } }", "none"],
  ["max", "const range = { max: Math.max(1) };", "certain"],
  ["reduce", "const o = { reduce: 1 };\nconst f = (xs) => xs.reduce(o.reduce);", "certain"],
  ["recursion", "class U { static sort(xs) { return xs.sort(); } }", "none"],
  ["recursion", "class T { left?: T; includes(x) { return this.left?.includes(x); } }", "certain"],
])("%s in %j is %s", ([subject, code, use]) => {
  expect(useOf(subject, code)).toBe(use);
});

test.for([
  [[returns("flip([1])", [1])], "wrong"],
  [[{ statement: "xs = [1]" }, returns("flip(xs)", [1])], "wrong"],
  [[returns({ typescript: "flip([1])" }, [1])], "wrong"],
  [[returns("flip(Stack()).items", [])], "correct"],
  [[{ statement: "s = Stack()" }, returns("flip(s).items", [])], "correct"],
  [[returns({ typescript: "flip(new Stack()).items" }, [])], "correct"],
])("what the plan passes decides whose reverse an argument has: %j", async ([cases, status]) => {
  const plan = planOf([cases], { config: { forbid: ["reverse"] } });
  const report = await grade({ plan, code: `${STACK}const flip = (x) => x.reverse();`, name: "mine.js" });
  expect(report).toMatchObject({ status, statuses: cases.map(() => "correct") });
});

test("code that is too large to follow gets the benefit of the doubt, for its own names only", () => {
  const table = Array.from({ length: 3000 }, (_, index) => `{ key${index}: 1 }`);
  const code = `${STACK}const all = [${table}];\n${"all[0].next.reverse();\n".repeat(500)}all.sort();`;
  expect([useOf("reverse", code), useOf("sort", code)]).toEqual(["doubtful", "certain"]);
});
