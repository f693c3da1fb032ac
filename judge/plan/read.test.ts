import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { InputError } from "../files/input-error.ts";
import { toPython } from "../python/from-value.ts";
import { damaged } from "../testing/values.ts";
import { casesOf } from "./plan.ts";
import { readPlan } from "./read.ts";

const read = (text) => readPlan(text, "plan.yaml", "workdir");
const oneCase = (...lines) => `- tab: t\n  testcases:\n    - ${lines.join("\n      ")}\n`;
const expectedValue = (yaml) =>
  casesOf(read(oneCase("expression: f()", `return: ${yaml}`)))[0].expected.return.value;

const RICH_PLAN = `config: { timeLimit: 1, stdout: { ignoreWhitespace: true }, tolerance: { absolute: 0.1 } }
definitions:
  base: &base { expression: "f({1, 2}, key='x')", return: !set [1, 2.5] }
tabs:
  - tab: first
    weight: 2
    config: { timeLimit: 3, stdout: { caseInsensitive: true } }
    contexts:
      - hidden: true
        testcases:
          - statement: x = [1, (2, 3)]
          - <<: *base
            config: { unordered: true }
          - expression: g(x[0])
            weight: 0.5
            exception: { message: no, types: { typescript: RangeError } }
  - unit: second
    scripts:
      - stdin: |
          1
        arguments: [a, 2]
        stdout: { data: 3.0, config: { tryFloatingPoint: true } }
        exit_code: 1
      - expression: h()
        return: !expression "{'a': None}"
`;

describe("reading a testplan", () => {
  test("the nearest config and weight win, key by key", () => {
    const [statement, merged, weighted, program] = casesOf(read(RICH_PLAN));
    expect(merged.config).toMatchObject({
      timeLimit: 3,
      unordered: true,
      tolerance: { absolute: 0.1 },
      stdout: { ignoreWhitespace: true, caseInsensitive: true },
    });
    expect([statement, merged, weighted, program].map(({ weight }) => weight)).toEqual([0, 2, 0.5, 1]);
    expect(program).toMatchObject({
      action: { arguments: ["a", "2"] },
      config: { timeLimit: 1 },
      expected: { stdout: { text: "3.0\n", options: { ignoreWhitespace: true, tryFloatingPoint: true } } },
    });
  });

  test.for([
    ["[yes, NO, n, off, ~]", "[True, False, 'n', False, None]"],
    ["[09, 010, 0x1f, 1_000, 1:30]", "['09', 8, 31, 1000, 90]"],
    ["[1e-6, 2.0, E1, ., .inf]", "[0.000001, 2.0, 'E1', '.', float('inf')]"],
    ["123456789012345678901234567890", "123456789012345678901234567890"],
    ["!tuple [1, !set [2, 2]]", "[1, {2}]"],
    ["!!set {a, b}", "{'a', 'b'}"],
    ["!text 12", "'12'"],
    ["!bigint 5", "bigint(5)"],
    ["!object {a: 1}", "object({'a': 1})"],
    ['!expression "51 / 40"', "1.275"],
    ['"one\ntwo\n"', "'one two '"],
  ])("the value %s reads as %s", ([yaml, python]) => {
    expect(toPython(expectedValue(yaml))).toBe(python);
  });

  test.for([
    [
      oneCase("expression: f()", "retrun: 1"),
      /^plan.yaml:4:7: unknown key "retrun". Did you mean "return"\?/,
    ],
    [oneCase("expression: f(1,, 2)"), /^plan.yaml:3:23: expected a value/],
    [oneCase("expression: f()", "return: !sett [1]"), /^plan.yaml:4:\d+: .*Did you mean !set\?/],
    [oneCase("expression: f()", "weight: many"), /^plan.yaml:4:15: "weight" must be a number/],
    [oneCase("expression: f()", "config: { lint: true }"), /"lint" belongs in the config at the root/],
    [
      oneCase("expression: f()", "return: 1", "exception: no"),
      /^plan.yaml:5:18: .*both return a value and throw/,
    ],
    [oneCase("statement: x = f()", "return: 1"), /an assignment has no value/],
    [oneCase("stdout: { data: a, oracle: custom_check, file: check.rb }"), /check.rb is not a TypeScript/],
    [oneCase("stdout: { data: a, oracle: specific_check }"), /specific_check is not supported/],
    [oneCase("input_files: [{ path: ../up, content: a }]"), /inside the working directory/],
    ["language: haskell\ntabs: []", /^plan.yaml:1:11: .*in haskell/],
    ["tabs: []", /^plan.yaml:1:7: this list has no case/],
    ["# nothing\n", /has no case/],
    ["- tab:\u00a0t\n  testcases: []", /^plan.yaml:1:\d+: .*no-break space/],
    ["```yaml\ntabs: []\n```", /^plan.yaml:1:1: .*Markdown fence/],
    ["- tab: t\n\ttestcases: []", /^plan.yaml:2:2: this line is indented with a tab/],
    [oneCase("expression: f((n) => n)"), /^plan.yaml:3:\d+: .*"language: typescript"/],
    [oneCase("expression: f({'a': 1})"), /^plan.yaml:3:\d+: .*put quotes around the whole value/],
  ])("fault %# is named with its place", ([text, message]) => {
    expect(() => read(text)).toThrow(message);
  });

  test("a key that is given twice gets a warning", () => {
    const { warnings } = read(oneCase("expression: f()", "expression: g()"));
    expect(warnings).toMatchObject([{ place: { line: 4 }, text: expect.stringContaining("given twice") }]);
  });

  test("half a tolerance keeps the other half, from any level", () => {
    const plan = `config: { tolerance: { relative: 0.1, absolute: 5 } }
tabs:
  - tab: t
    config: { tolerance: { absolute: 1 } }
    testcases:
      - { expression: f(), return: 1, config: { timeLimit: 1 } }
      - { expression: f(), return: 1, config: { tolerance: { relative: 0, absolute: null } } }`;
    expect(casesOf(read(plan)).map(({ config }) => config.tolerance)).toEqual([
      { relative: 0.1, absolute: 1 },
      { relative: 0, absolute: 1 },
    ]);
  });

  test.for([
    ["undefined", /text "undefined".*!undefined ""/],
    ["[1, { a: None }]", /text "None".*!expression None/],
    ["-Infinity", /write -\.inf/],
    ["NaN", /write \.nan/],
    ["12n", /!bigint 12\./],
    ["(1, 2)", /!expression "\(1, 2\)"/],
    ["{1, 2}", /For a set/],
    ['"undefined"'],
    ["!text undefined"],
    ["undefined behaviour"],
    ["!!set {1, 2}"],
    ["{ a: null }"],
  ])("the value %s gets a warning if it is probably not meant", ([yaml, warning]) => {
    const { warnings } = read(oneCase("expression: f()", `return: ${yaml}`));
    expect(warnings).toMatchObject(
      warning ? [{ place: { line: 4 }, text: expect.stringMatching(warning) }] : [],
    );
  });

  const floats = "{ stdout: { tryFloatingPoint: true } }";
  test.for([
    [
      "{}",
      ["stdout: { data: 'Area: 3', config: { tryFloatingPoint: true } }"],
      /^tryFloatingPoint .* not just one number/,
    ],
    [floats, ["stdout: 1.5", "stdout: '1,5'", "stdout: 'x = 1,5'"], /^tryFloatingPoint .* goes for 1 more$/],
    [floats, ['stdout: "1.5\\n2.5"', "stdout: 'x = 1.5'", "stdout: 'about 1e3 m'"]],
    [floats, ["stdout: 'version 1.2.3'"], /^tryFloatingPoint/],
    [floats, ["stdout: hello"], /^tryFloatingPoint/],
    [
      "{ stdout: { applyRounding: true, roundTo: 2 } }",
      ["stdout: 1.5"],
      /^applyRounding .* needs tryFloatingPoint/,
    ],
    [floats, ["stdout: { data: 1.5, config: { roundTo: 0 } }"], /^roundTo .* needs applyRounding/],
    ["{ tolerance: { absolute: 0.1 } }", ["stdout: 1.5"], /^tolerance .* returned numbers/],
    [
      "{ file: { tryFloatingPoint: true } }",
      ['output_files: [{ path: a, content: "1\\n2" }]'],
      /^tryFloatingPoint/,
    ],
    ["{ file: { tryFloatingPoint: true, mode: line } }", ['output_files: [{ path: a, content: "x\\n2.5" }]']],
    [floats, ["stdout: 1.5", "stdout: no solution"]],
    [
      "{ stdout: { tryFloatingPoint: true, applyRounding: true } }",
      ["stdout: { data: a, config: { tryFloatingPoint: false } }"],
    ],
    ["{ tolerance: { absolute: 0.1 } }", ["return: [1.5]", "return: text"]],
  ])("the config %s on %j gets a warning if it cannot apply", ([config, cases, warning]) => {
    const lines = cases.map((own) => `{ expression: f(), ${own} }`);
    const { warnings } = read(`config: ${config}\ntabs: [{ tab: t, testcases: [${lines}] }]`);
    expect(warnings.map(({ text }) => text)).toEqual(warning ? [expect.stringMatching(warning)] : []);
  });

  test("input past a limit is refused", () => {
    const doubling = Array.from({ length: 40 }, (_, level) => `  - &a${level + 1} [*a${level}, *a${level}]`);
    expect(() => read(`definitions:\n  - &a0 x\n${doubling.join("\n")}`)).toThrow(/more than 2000000 values/);
    expect(() => read(oneCase(`return: [${"1,".repeat(3e6)}]`))).toThrow(
      /^plan.yaml:3:\d+: .*at most 500000 YAML values/,
    );
    expect(() => read(oneCase("expression: f()") + "    - expression: f()\n".repeat(5e5))).toThrow(
      /^plan.yaml:10003:7: .*at most 10000 cases/,
    );
    expect(() => read(oneCase(`expression: f([${"1,".repeat(3e6)}])`))).toThrow(
      /at most 2000000 values and signs/,
    );
    expect(() => read("[".repeat(50_000))).toThrow(InputError);
    expect(() => read(`- tab: t\n  testcases: [&a { expression: f() }${", *a".repeat(10_000)}]`)).toThrow(
      /at most 10000 cases/,
    );
    expect(() => read(oneCase("expression: f()").repeat(201))).toThrow(/at most 200 tabs/);
  });

  test("any damage gives a plan or an error with a line and a column", () => {
    const pieces = [
      ..."\n\t -:[]{}\"'#&*!|>?,",
      "null",
      "*base",
      "<<: ",
      "!path ",
      "!oracle ",
      "!expression ",
      "0x_",
      "1e999",
      "\n---\n",
    ];
    fc.assert(
      fc.property(damaged(RICH_PLAN, pieces), (text) => {
        try {
          read(text);
        } catch (error) {
          expect(error).toBeInstanceOf(InputError);
          expect(error.message).toMatch(/^plan.yaml:\d+:\d+: \S/);
        }
      }),
    );
  });
});
