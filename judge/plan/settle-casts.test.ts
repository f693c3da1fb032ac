import { expect, test } from "vitest";
import { grade, planOf, returns } from "../testing/command.ts";
import { readPlan } from "./read.ts";

test("a cast works at the top of an expression, inside another, and around variables", async () => {
  const cases = [
    returns("dictionary({'a': 1})", { a: 1 }),
    returns("text('a')", "a"),
    returns("array()", []),
    returns("int64(5)", 5),
    returns("sequence([object({'a': bigint(1)})])", [{ a: 1 }]),
    returns("shape(object({'a': object({'b': bigint(1)}), 'c': {'d': 1}}))", "Object Object BigInt Map"),
    { statement: "x = 1" },
    returns("shape(object({'a': object({'b': x}), 'c': tuple([x])}))", "Object Object Number Array"),
  ];
  const code = "const shape = (o) => [o, o.a, o.a.b, o.c].map((v) => v.constructor.name).join(' ');";
  const { statuses } = await grade({ plan: planOf([cases]), code, name: "mine.js" });
  expect(statuses).toEqual(cases.map(() => "correct"));
});

test.for([
  [returns("text('a')", "A")],
  [returns("text('a', 2)", "aa")],
  [returns("text(5)", "5")],
  [returns("submission.text('b')", "b")],
  [{ expression: "text('a')", stdout: "a" }],
  [{ expression: "text('a')", exception: "no" }],
])("beside %j, text is the student's function, and an empty file earns nothing", async ([other]) => {
  const plan = planOf([returns("text('A')", "A"), returns("len(text('AB'))", 2), other]);
  expect(await grade({ plan, code: "" })).toMatchObject({
    score: { earned: 0 },
    hintCodes: [["missing-name"], ["missing-name"], ["missing-name"]],
  });
  expect(readPlan(JSON.stringify(plan), "plan.yaml", "").warnings).toEqual([]);
});

test("where the plan cannot tell, the student's function goes first, and the teacher is warned", async () => {
  const plan = planOf([returns("array([1])", [1])]);
  expect((await grade({ plan, code: "const array = () => [];" })).status).toBe("wrong");
  expect(readPlan(JSON.stringify(plan), "plan.yaml", "").warnings).toMatchObject([
    { text: expect.stringContaining("submission.array(...)") },
  ]);
});
