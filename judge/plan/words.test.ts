import fc from "fast-check";
import { expect, test } from "vitest";
import { folderWith, project } from "../testing/folders.ts";
import { isNativePlan } from "./language.ts";
import { casesOf } from "./plan.ts";
import { readPlan } from "./read.ts";
import { writeYaml } from "./write-yaml.ts";
import { YamlFile } from "./yaml.ts";

const read = (text, folder = ".") => readPlan(text, `${folder}/plan.yaml`, `${folder}/workdir`);
const planWith = (config, testcase = "expression: f(), return: 1") =>
  `config: { ${config} }\ntabs: [{ tab: t, testcases: [{ ${testcase} }] }]`;

test("every word means the same in any letter case, also when the plan is written again", () => {
  const { root } = folderWith({ "check.ts": "" });
  const written = `language: «typescript»
config:
  diagnosis: «off»
  typecheck: «error»
  timers: «instant»
  dictionaries: «object»
  languages: [«javascript»]
  file: { mode: «line» }
tabs:
  - tab: t
    testcases:
      - expression: { «typescript»: f(), «python»: g() }
        exception: { types: { «javascript»: RangeError } }
        hint: { «en»: Think, «nl»: Denk }
        description: { description: <b>A</b> Promise<number>, format: «html» }
      - expression: f()
        return: !oracle { oracle: «custom_check», file: check.ts, languages: [«java»] }
        stdout: { oracle: «custom_check», file: check.ts, data: a }
`;
  const spelt = (isUpper) =>
    written.replace(/«(.*?)»/g, (_, word) =>
      word.replace(/./g, (own) => (isUpper() ? own.toUpperCase() : own)),
    );
  const plain = spelt(() => false);
  const expected = read(plain, root);
  expect(expected.config).toMatchObject({ diagnosis: "off", typecheck: "error", languages: ["javascript"] });
  expect(casesOf(expected)[0]).toMatchObject({ description: "A Promise<number>", hint: { nl: "Denk" } });
  fc.assert(
    fc.property(fc.infiniteStream(fc.boolean()), (flips) => {
      const text = spelt(() => flips.next().value);
      expect(read(text, root)).toEqual(expected);
      const tree = new YamlFile("f", text).root;
      expect(isNativePlan(tree)).toBe(true);
      expect(read(writeYaml(tree), root).config.diagnosis).toBe("off");
    }),
    { seed: 7, numRuns: 30 },
  );
});

test.for([
  [planWith("diagnosis: on"), '"diagnosis" must be one of: point, fix, off'],
  [planWith("typecheck: off"), '"typecheck" must be one of: warn, error, skip'],
  [planWith("", "expression: { TypeScript: f(), typescript: g() }"), "cannot stand together"],
  [planWith("", "expression: { TypeScrip: f() }"), 'unknown key "TypeScrip"'],
  [
    planWith("", "expression: f(), stdout: { oracle: Specific_Check, data: a }"),
    "specific_check is not supported",
  ],
])("%j is refused", ([text, cause]) => {
  expect(() => read(text)).toThrow(cause);
});

test("an expected value keeps its letter case, and off is false there", () => {
  const valueOf = (yaml) =>
    casesOf(read(planWith("", `expression: f(), return: ${yaml}`)))[0].expected.return.value;
  expect(valueOf("off")).toEqual({ kind: "boolean", value: false });
  expect(valueOf("{ language: TypeScript }").entries[0][1].value).toBe("TypeScript");
});

test("a rule is a construct in any letter case, unless the exercise has that name", () => {
  const { root } = folderWith({ "support/switch.ts": "// Loops are slow.\nexport class Switch {}" });
  const { config, warnings } = read(planWith("forbid: [Switch, Loops, ENUM, Non-Null]"), root);
  expect(config.forbid.map(({ name }) => name)).toEqual(["Switch", "loops", "enum", "non-null"]);
  expect(warnings).toMatchObject([{ text: expect.stringContaining('write "switch"') }]);
});

test("an editor takes the words that the judge takes", () => {
  const { properties } = JSON.parse(project.read("reference/testplan.schema.json")).anyOf[1];
  const takes = ({ anyOf: [listed, { pattern }] }, value) =>
    listed.enum.includes(value) || (typeof value === "string" && new RegExp(pattern).test(value));
  const { diagnosis } = properties.config.properties;
  expect(["off", "OFF", false, "offer", true].map((own) => takes(diagnosis, own))).toEqual([
    true,
    true,
    true,
    false,
    false,
  ]);
  expect(takes(properties.language, "TypeScript")).toBe(true);
});
