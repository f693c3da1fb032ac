import { describe, expect, test } from "vitest";
import { grade, planOf, returns } from "../../testing/command.ts";

const CODE = `export class Counter {
  lastStep = 0;
  constructor(public total: number = 0) {}
  addAll(steps: number[]) { for (const step of steps) this.total += this.lastStep = step; return this; }
  toString() { return \`Counter(\${this.total})\`; }
}
export function point(this: any, x: number) { this.x = x; }
export const Double = (n: number) => 2 * n;
export const divide = (top: number, bottom = 1, rounded = false) => (rounded ? Math.round(top / bottom) : top / bottom);
export const kinds = (...values: any[]) => values.map((value) => (value === null ? "null" : value.constructor.name));
export const same = <T>(value: T) => value;
export function* countUp() { yield 1; yield 2; }
`;

test("expressions have Python's meaning, and read as TypeScript", async () => {
  const rows = [
    [
      "kinds([], (), {1}, {'a': 1}, None, 2 ** 53, 9007199254740993)",
      ["Array", "Array", "Set", "Map", "null", "Number", "BigInt"],
    ],
    ["Counter(1).add_all([2, 3]).last_step", 3, "new Counter(1).addAll([2, 3]).lastStep"],
    ["point(4).x", 4, "new point(4).x"],
    ["submission.Double(2)", 4, "Double(2)"],
    ["divide(bottom=4, top=2)", 0.5, "divide(2, 4)"],
    ["divide(2.6, rounded=True)", 3, "divide(2.6, undefined, true)"],
    ["divide(teller=2, noemer=4)", 0.5, "divide(2, 4)"],
    ["same([1, 2, 3])[-1]", 3, "same([1, 2, 3]).at(-1)"],
    ["same('abcd')[::-2]", "db"],
    ["same({(1, 2): 'a'})[1, 2]", "a"],
    ["[same(-7) // 2, same(-7) % 2, same(2) ** -1]", [-4, 1, 0.5]],
    ["same([1, [2]]) == [1, [2]] != [1]", true],
    ["(1, 2) in same({(1, 2)}) and 'b' not in same('a')", true],
    ["[len(same('a😀')), len(same({1: 2})), round(same(2.5)), round(same(2.675), 2)]", [2, 1, 2, 2.67]],
    ["sorted(same({10, 9, 1}), reverse=True)", [10, 9, 1]],
    ["str(same([1.0, 'a', None, True]))", "[1, 'a', None, True]"],
    ["str(Counter())", "Counter(0)", "String(new Counter())"],
    ["[isinstance(Counter(), Counter), isinstance(same('1'), (int, list))]", [true, false]],
    ["[next(count_up()), list(count_up()), float(same('1.5'))]", [1, [1, 2], 1.5]],
  ];
  const { cases } = await grade({
    plan: planOf(rows.map(([code, value]) => returns(code, value))),
    code: CODE,
  });
  expect(cases).toMatchObject(rows.map(([, , input]) => ({ status: "correct", ...(input && { input }) })));
});

test("variables live for one context, and can be assigned again", async () => {
  const statements = ["c = Counter()", "c.total = 2", "a, b = c.total, [0]", "b[0] = a", "a += 1"];
  const context = [
    ...statements.map((statement) => ({ statement })),
    { statement: "print(a, b)", stdout: "3 [2]" },
  ];
  const { statuses, cases } = await grade({ plan: planOf([context, returns("a", 3)]), code: CODE });
  expect(statuses).toEqual([...context.map(() => "correct"), "wrong"]);
  expect([cases[0].input, cases[4].input]).toEqual(["let c = new Counter()", "a = a + 1"]);
});

test("the submission's own function goes before a built-in, and dicts can be plain objects", async () => {
  const plan = planOf([returns("len([])", 7), returns("read({'a': {'b': 1}})", 1)], {
    config: { dictionaries: "object" },
  });
  expect((await grade({ plan, code: "const len = () => 7, read = (table: any) => table.a.b;" })).status).toBe(
    "correct",
  );
});

test("cases can be written in TypeScript", async () => {
  const context = [
    { statement: "const counter: Counter = new submission.Counter(1);" },
    returns("counter.addAll([1, 2].map(Double)).total", 7),
    returns("{ sum: await Promise.resolve(same(3)) }", { sum: 3 }),
    returns("absent()", 1),
  ];
  const report = await grade({ plan: planOf([context], { language: "typescript" }), code: CODE });
  expect(report).toMatchObject({
    statuses: ["correct", "correct", "correct", "wrong"],
    hintCodes: [[], [], [], ["missing-name"]],
  });
  const perLanguage = planOf([returns({ python: "len('a')", javascript: "submission.same('a').length" }, 1)]);
  expect((await grade({ plan: perLanguage, code: CODE })).status).toBe("correct");
});

describe("a case in TypeScript", () => {
  const statusesOf = async (cases, code, config = {}) =>
    (await grade({ plan: planOf([cases], { language: "typescript", config }), code })).statuses;

  test("keeps what it declares, and is strict", async () => {
    const cases = [
      ...[
        "function twice(n: number) { return 2 * n; }",
        "class Big extends Counter {}",
        "enum E { A = 4 }",
        "async function* none() {}",
      ].map((statement) => ({ statement })),
      returns("[twice(E.A), new Big(1).total, typeof none]", [8, 1, "function"]),
      {
        statement: "Object.freeze(new Counter()).total = 1",
        exception: { types: { typescript: "TypeError" } },
      },
      returns("(function () { return typeof this; })()", "undefined"),
      { statement: "let closed = 0; { using _ = { [Symbol.dispose]() { closed++; } }; }" },
      returns("closed", 1),
      { statement: "for (var turn = 0; turn < 3; turn++);" },
      { statement: "bare = turn" },
      returns("bare", 3),
      { statement: "undeclared = 1", exception: { types: { typescript: "ReferenceError" } } },
      returns("[same<any>(null)?.a.b(), [1]?.map(Double).at(0), (await same(Promise.resolve('a'))).at(0)]", [
        null,
        2,
        "a",
      ]),
    ];
    expect(await statusesOf(cases, CODE)).toEqual(cases.map(() => "correct"));
  });

  test("can ask whether a name exists, and takes no absent one for a throw", async () => {
    const absent = ["absent()", "submission.absent()", "new Counter().absent()"].map((expression) => ({
      expression,
      exception: {},
    }));
    const cases = [
      returns("[typeof absent, typeof submission.absent, 'same' in submission]", [
        "undefined",
        "undefined",
        true,
      ]),
      ...absent,
    ];
    expect(await statusesOf(cases, CODE)).toEqual(["correct", "wrong", "wrong", "wrong"]);
  });

  test("calls a function with the this that its file gives it", async () => {
    const code =
      "function memo(this: any) { return (this.n ??= 1); }\nmodule.exports = { a() { return this.b(); }, b: () => 2 };";
    expect(await statusesOf([returns("[memo(), a(), submission.a()]", [1, 2, 2])], code)).toEqual([
      "correct",
    ]);
  });

  test("holds only the student's own functions to keepArguments", async () => {
    const code = `export const top = (xs: number[]) => xs.sort().at(-1);
      export class Deck { constructor(xs: number[] = []) { xs.sort(); } async top(xs: number[]) { await 0; return top(xs); } }`;
    const changing = [
      "top([2, 1])",
      "new Deck().top([2, 1])",
      "new Deck([2, 1])",
      "[[2, 1]].map(top)",
      "top.call(null, [2, 1])",
    ];
    const keeping = [
      "top([1, 2])",
      "Object.assign([1], [2])",
      "const xs = [1]; top(xs); ((own) => own.push(0))(xs)",
    ];
    expect(
      await statusesOf(
        [...changing, ...keeping].map((statement) => ({ statement })),
        code,
        { keepArguments: true },
      ),
    ).toEqual([...changing.map(() => "wrong"), ...keeping.map(() => "correct")]);
  });
});
