import fc from "fast-check";
import { expect, test } from "vitest";
import { YamlFile, toData } from "../plan/yaml.ts";
import { textOfLines } from "./plan-lines.ts";
import { draftLines } from "./write.ts";

const planOf = (contexts, rest = {}) =>
  textOfLines(
    draftLines({ tabs: [{ name: "f", contexts }], leftOut: [], warnings: [], ...rest }, "one\n  two();\n"),
  );

test.for([
  ["'it\\'s'", `"it's"`],
  ["[-2.5, 'no', [true]]", '[-2.5, "no", [true]]'],
  ["2", "!typescript 2"],
  ["null", "!typescript null"],
  ["[null]", '!typescript "[null]"'],
  ["1e3", '!typescript "1e3"'],
  ["{ a: 'b' }", `!typescript "{ a: 'b' }"`],
  ["new Set([1])", "!typescript new Set([1])"],
])("the expected value %s is written as %s", ([literal, written]) => {
  expect(planOf([{ cases: [{ line: 1, expression: "f()", return: literal }] }])).toBe(
    `language: typescript\ntabs:\n  - tab: f\n    testcases:\n      - expression: f()\n        return: ${written}\n`,
  );
});

test("a context keeps its title and further keys, and what is left out is quoted", () => {
  const cases = [{ line: 1, weight: 0, statement: "let a;\nf(a);", exception: { contains: "a: b" } }];
  const rest = { config: { looseObjects: true }, leftOut: [{ place: { file: "a", line: 2 }, reason: "no" }] };
  expect(planOf([{ title: "it works", hidden: true, cases }], rest)).toBe(`language: typescript
config: { looseObjects: true }
tabs:
  - tab: f
    contexts:
      - context: it works
        hidden: true
        testcases:
          - statement: |-
              let a;
              f(a);
            exception: { contains: "a: b" }
            weight: 0

# Line 2 is left out: no.
#   two();
`);
});

test("any text reads back as itself", () => {
  const unit = fc.constantFrom(..."ae1 \n\n\t\r:#'\"\\-|,[{é\0\x85\u2028", "no", "null");
  fc.assert(
    fc.property(fc.string({ unit }), (text) => {
      const own = {
        expression: text,
        exception: { message: text },
        config: { tolerance: { absolute: 5e-7 } },
      };
      const plan = toData(new YamlFile("a", planOf([{ title: text, cases: [{ line: 1, ...own }] }])).root);
      expect(plan.tabs[0].contexts).toEqual([{ context: text, testcases: [own] }]);
    }),
  );
});
