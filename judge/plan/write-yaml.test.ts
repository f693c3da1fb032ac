import fc from "fast-check";
import { expect, test } from "vitest";
import { BUNDLED_EXERCISES, project } from "../testing/folders.ts";
import { readPlan } from "./read.ts";
import { bareNode, listNode, mapNode, textNode, writeYaml } from "./write-yaml.ts";
import { YamlFile } from "./yaml.ts";

const rewritten = (text) => writeYaml(new YamlFile("plan.yaml", text).root);
const meaningOf = (text, file = "plan.yaml") =>
  JSON.stringify(readPlan(text, file, "workdir").tabs, (key, value) =>
    key === "place" ? undefined : typeof value === "bigint" ? `${value}n` : value,
  );

test.for(BUNDLED_EXERCISES)("the plan of %s means the same when it is written back", (exercise) => {
  const [file, text] = [
    project.path(`exercises/${exercise}/testplan.yaml`),
    project.read(`exercises/${exercise}/testplan.yaml`),
  ];
  expect(meaningOf(rewritten(text), file)).toBe(meaningOf(text, file));
});

test.for([
  "[NO, 'NO', 010, '010', 1e-6, 2.0, 1:30, ~, -.inf, 12345678901234567890]",
  "[!text 12, !real 1, !!str 5, !!int '5', !!set {a, b}, !bigint 5, !null '', !undefined '']",
  "{1: a, '1': b, [1, 2]: c, '<<': d, e: , e: 2}",
  "!expression (1, 'a')",
  ">\n        folded\n        text\n\n         kept\n",
])("%s expects the same when it is written back", (value) => {
  const text = `- tab: t\n  testcases:\n    - expression: f()\n      return: ${value}`;
  expect(meaningOf(rewritten(text))).toBe(meaningOf(text));
});

test("comments, anchors' names and overridden values do not come back", () => {
  const long = "x".repeat(300);
  const text = rewritten(
    `# secret\na: &secret ${long} # secret\nb: *secret\nc: { <<: { k: secret }, k: 1 }\nd: secret\nd: 2`,
  );
  expect(text).toBe(`a: &shared1 ${long}\nb: *shared1\nc:\n  k: 1\nd: 2\n`);
});

test("any tree is read back as it was", () => {
  const units = fc.constantFrom(
    ..."ab1 \n\t\r#:-,[]{}'\"\\|>!&*%\0\x85\u2028\ufeffé",
    "\ud800",
    "---",
    "null",
  );
  const { node } = fc.letrec((tie) => ({
    text: fc.string({ unit: units }).map((text) => textNode(text)),
    node: fc.oneof(
      { maxDepth: 3 },
      tie("text"),
      fc.constantFrom("1", "-2.5", "yes", "word").map(bareNode),
      fc.array(tie("node"), { maxLength: 3 }).map((items) => listNode(items)),
      fc.tuple(tie("text"), tie("node")).map((entry) => mapNode([entry])),
    ),
  }));
  const plain = (own) => own.value ?? own.items?.map(plain) ?? { entries: own.entries.flat().map(plain) };
  fc.assert(
    fc.property(node, (own) => {
      const root = mapNode([[bareNode("key"), own]]);
      expect(plain(new YamlFile("f", Buffer.from(writeYaml(root)).toString()).root)).toEqual(plain(root));
    }),
  );
});
