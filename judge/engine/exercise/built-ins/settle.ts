// Decides once, for all submissions, whether a name such as `sorted` or `Event` is the student's or the built-in.
import type { Sources } from "../../../compile/program.ts";
import { isNodeClass } from "../../../plan/known-names.ts";
import { type NameMeaning, type Plan, generatorsOf } from "../../../plan/plan.ts";
import { castWarning } from "../../../plan/settle-casts.ts";
import { isBuiltIn } from "../../../value/expression.ts";
import type { Exercise } from "../exercise.ts";
import { type BuiltInMention, type CaseMentions, mentionsIn } from "./mentions.ts";
import { callsIn, outermostNames } from "./outermost.ts";
import { type ReferenceNames, referenceNames } from "./reference-names.ts";

type Meanings = Map<string, NameMeaning>;

const builtInsOf = (cases: CaseMentions[]): BuiltInMention[] => cases.flatMap(({ builtIns }) => builtIns);

const mayDeclare = (references: ReferenceNames[], name: string): boolean =>
  references.length === 0 || references.some(({ declared }) => declared.has(name));

function meaningBy(references: ReferenceNames[], { name, isCast, node }: BuiltInMention): NameMeaning {
  const exporter = references.find(({ exported }) => exported.has(name));
  if (exporter) return exporter.typesOnly.has(name) ? "student-type" : "student";
  // Exercises often ask for an `Event` or a `sequence`. With no reference to tell, the submission does.
  const isOpen = node ? isCast && !isBuiltIn(name) : isNodeClass(name);
  return isOpen && mayDeclare(references, name) ? "either" : "built-in";
}

function meaningIn({ testCase }: CaseMentions, name: string, meanings: Meanings): NameMeaning {
  const meaning = meanings.get(name)!;
  if (meaning !== "student-type") return meaning;
  return testCase.action.kind === "types" ? "student" : "built-in";
}

function usesSubmission(cases: CaseMentions[], meanings: Meanings): boolean {
  return cases.some(
    (own) =>
      own.usesSubmission ||
      own.builtIns.some(({ name, isCast }) => !isCast && meaningIn(own, name, meanings) === "student"),
  );
}

/** What each name means in the plan as a whole. */
function meaningsOf(plan: Plan, contexts: CaseMentions[][], readReferences: () => Sources[]): Meanings {
  const given = new Map(Object.entries(plan.config.builtIns));
  const open = new Map(
    contexts.flatMap(builtInsOf).flatMap((own) => (given.has(own.name) ? [] : [[own.name, own] as const])),
  );
  const names = [...open.keys()];
  // Most references never mention these names, and need no parsing.
  const references = (open.size > 0 ? readReferences() : []).map((sources): ReferenceNames =>
    sources.files.some(({ text }) => names.some((name) => text?.includes(name)))
      ? referenceNames(sources)
      : { exported: new Set(), typesOnly: new Set(), declared: new Set() },
  );
  const generated = generatorsOf(plan).map((generator) => generator.function);
  const meanings = new Map(given);
  for (const [name, mention] of open)
    meanings.set(name, generated.includes(name) ? "student" : meaningBy(references, mention));

  // A function that one context plainly asks for may be meant in the others too.
  for (const cases of contexts.filter((own) => !usesSubmission(own, meanings))) {
    const [only, ...others] = new Set(
      callsIn(cases)
        .map(({ name }) => name)
        .filter((name) => mayDeclare(references, name)),
    );
    if (only && others.length === 0 && open.has(only) && meanings.get(only) === "built-in")
      meanings.set(only, "either");
  }
  return meanings;
}

function settleContext(cases: CaseMentions[], meanings: Meanings, plan: Plan): void {
  const isBare = !usesSubmission(cases, meanings);
  const asked = isBare
    ? outermostNames(cases, ({ name, isCast }) => meanings.get(name) === (isCast ? "student" : "either"))
    : new Set();
  function settled(own: CaseMentions, { name, isCast }: BuiltInMention): NameMeaning {
    if (asked.has(name)) return "student";
    const meaning = meaningIn(own, name, meanings);
    if (isCast) return meaning === "student" ? "either" : meaning;
    // With nothing else to go by, `Pick<…>` may be about the student's own `Pick`.
    return isBare && asked.size === 0 && own.testCase.action.kind === "types" ? "either" : meaning;
  }

  for (const own of cases) {
    const { action, place } = own.testCase;
    for (const mention of own.builtIns) {
      const { name, node, isCast } = mention;
      const meaning = settled(own, mention);
      if (meaning === "either") continue;
      const isStudents = meaning === "student";
      if (node) node[isStudents ? "ofSubmission" : "isBuiltIn"] = true;
      else if (action.kind === "native" || action.kind === "types") {
        const names = (action.names ??= { student: [], builtIn: [] })[isStudents ? "student" : "builtIn"];
        if (!names.includes(name)) names.push(name);
      }
      if (isCast && isStudents)
        plan.warnings = plan.warnings.filter((one) => one.place !== place || one.text !== castWarning(name));
    }
  }
}

/** Marks the names in the plan's cases, and keeps their meanings in its config. */
export function settleBuiltIns(
  plan: Plan,
  snippets: Exercise["snippets"],
  readReferences: () => Sources[],
): void {
  const contexts = plan.tabs.flatMap((tab) => tab.contexts).map((context) => mentionsIn(context, snippets));
  const meanings = meaningsOf(plan, contexts, readReferences);
  for (const cases of contexts) settleContext(cases, meanings, plan);
  plan.config = { ...plan.config, builtIns: Object.fromEntries(meanings) };
}
