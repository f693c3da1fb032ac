import { afterAll, expect, test } from "vitest";
import { readExercise } from "../engine/exercise/read.ts";
import { Grader } from "../engine/grader.ts";
import { walk } from "../files/tree.ts";
import { CAUSE_EXAMPLES, setUpExample } from "../testing/cause-examples.ts";
import { folderWith, project } from "../testing/folders.ts";
import { withPackages } from "../testing/pages.ts";
import { CLUES } from "./clue-titles.ts";
import { CAUSE_RULES } from "./registry.ts";
import { isOneMessage } from "./rule.ts";

const warnings = [];
const grader = new Grader({ warn: (text) => warnings.push(text) });
afterAll(() => grader.close().then(() => expect(warnings).toEqual([])));

const [CODES, CLUE_CODES] = [CAUSE_RULES, CLUES].map((all) => all.map(({ code }) => code));
const ruleOf = ({ code }) => code.replace(/-\d+$/, "");

test.for([
  ["rule", CODES, false],
  ["clue", CLUE_CODES, true],
])(
  "each %s has a code of its own, an example on which it must fire, and one on which it must not",
  ([, codes, isClue]) => {
    for (const mustFire of [true, false]) {
      const examples = CAUSE_EXAMPLES.filter((own) => own.isClue === isClue && own.mustFire === mustFire);
      expect([...new Set(examples.map(({ code }) => code))].sort()).toEqual(codes.toSorted());
    }
  },
);

test("no file of the search names a code that is not listed", () => {
  const named = [...walk(project.path("judge/diagnosis"))]
    .filter(({ name }) => /(?<!\.test)\.ts$/.test(name))
    .flatMap(
      ({ name }) => project.read(`judge/diagnosis/${name}`).match(/(?<=\bcode: ")[a-z-]+(?=")/g) ?? [],
    );
  expect(new Set(named)).toEqual(new Set([...CODES, ...CLUE_CODES]));
});

test("each title and message is in both languages, with the same places to fill", () => {
  const placesIn = (text) => [...new Set(text.match(/\$\d/g))].sort().join();
  const isSound = ({ en, nl }) => en && nl && en !== nl && placesIn(en) === placesIn(nl);
  const texts = [...CAUSE_RULES, ...CLUES].flatMap(({ title, messages = {} }) => [
    title,
    ...(isOneMessage(messages) ? [messages] : Object.values(messages)),
  ]);
  expect(texts.filter((text) => !isSound(text))).toEqual([]);
});

test.for(CAUSE_EXAMPLES.map((own) => [own.code, own.mustFire ? "fires" : "keeps quiet", own.where, own]))(
  "%s %s on %s",
  async ([code, , , example]) => {
    const { exercise, names, text, line } = setUpExample(example);
    const { root } = folderWith(exercise);
    if (example.kind === "component") withPackages(root);
    for (const name of names) {
      const { report } = await grader.grade(readExercise(root), { entry: name, files: [{ name, text }] });
      const { causes = [], clues = [], status } = report;
      expect(report.accepted).toBe(false);
      // A slip of the pen would keep any rule quiet.
      expect(status === "compilation error").toBe(!example.right && !/page|component/.test(example.kind));
      const own = (example.isClue ? clues : causes).filter((one) => ruleOf(one) === code);
      if (!example.mustFire) expect(own, name).toEqual([]);
      else if (example.isClue) expect(own).not.toEqual([]);
      else expect(causes.map((one) => [ruleOf(one), one.line])[0], name).toEqual([code, line]);
      for (const words of example.words) expect(own[0].text).toContain(words);
    }
  },
);
