import { expect, test } from "vitest";
import { grade, planOf, returns } from "../testing/command.ts";

const CONFIG = { language: "typescript", config: { keepArguments: true, diagnosis: "off" } };
const CALLS = "function change(box: any) { box.bump(); return 1; }\nfunction look(box: any) { return 1; }";
const PRIVATE = "class Box { #n = 0; bump() { this.#n++; } }";

test.for([
  ["a private field", PRIVATE, "new Box()"],
  [
    "what a private field holds",
    "class Box { #all = [new Set()]; bump() { this.#all[0].add(1); } }",
    "new Box()",
  ],
  [
    "a parent's private field",
    `${PRIVATE} class Crate extends Box { #n = 5; get n() { return this.#n; } }`,
    "new Crate()",
  ],
  [
    "an object inside another",
    `${PRIVATE} const pack = (box: Box) => ({ box, bump() { box.bump(); } });`,
    "pack(new Box())",
  ],
  [
    "a class that a function makes",
    "const make = () => new (class { #n = 0; bump() { this.#n++; } })();",
    "make()",
  ],
  ["an accessor", "class Box { accessor n = 0; bump() { this.n++; } }", "new Box()"],
  ["a subclass of Array", "class Box extends Array { #n = 0; bump() { this.#n++; } }", "new Box()"],
  ["a subclass of Map", "class Box extends Map { n = 0; bump() { this.n++; } }", "new Box()"],
  ["a field under a symbol", "const n = Symbol(); class Box { [n] = 0; bump() { this[n]++; } }", "new Box()"],
  [
    "a class with a tag",
    "class Box { n = 0; get [Symbol.toStringTag]() { return 'Box'; } bump() { this.n++; } }",
    "new Box()",
  ],
  ["the teacher's class", "import { Given } from './given'; const make = () => new Given();", "make()"],
])("a change to %s is seen, and nothing else is taken for one", async ([, declarations, argument]) => {
  const report = await grade({
    plan: planOf([returns(`change(${argument})`, 1), returns(`look(${argument})`, 1)], CONFIG),
    code: `${declarations}\n${CALLS}`,
    exercise: { "support/given.ts": `export ${PRIVATE.replace("Box", "Given")}` },
  });
  expect(report).toMatchObject({ statuses: ["wrong", "correct"], hintCodes: [["changed-argument"], []] });
});

test("the hint shows the field, a result still hides it, and lines keep their numbers", async () => {
  const code = `class Box {\n#n = 0\nbump() { this.#n++ }\n#last\n}\nfunction change(box) { box.bump(); return 1; }\nfunction fail() { throw new Error(); }`;
  const plan = `config: { keepArguments: true, diagnosis: "off" }
tabs:
  - tab: t
    testcases:
      - { expression: change(Box()), return: 1 }
      - { expression: Box(), return: !instance { class: Box, fields: {} } }
      - { expression: fail() }`;
  const { cases } = await grade({ plan, code, name: "mine.js" });
  expect(cases[0].hints[0].text).toMatch(/#n"?: 0.*#n"?: 1/);
  expect(cases.slice(1)).toMatchObject([{ status: "correct" }, { place: { line: 7 } }]);
});
