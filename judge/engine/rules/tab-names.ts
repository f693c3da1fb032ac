// What a tab's cases name of the submission. A rule on that tab covers the code that these names lead to.
import { askedIn } from "../../analysis/reachability/asked.ts";
import { type Asked, COMPUTED } from "../../analysis/reachability/part.ts";
import type { SourceLanguage } from "../../analysis/source-file.ts";
import { type Action, type Case, type Context, type Tab, isTest } from "../../plan/plan.ts";
import { assignedNames } from "../../python/resolve.ts";
import { type BuiltIn, type Statement, isBuiltIn, partsOf } from "../../value/expression.ts";
import { spellings } from "../../value/names.ts";
import type { Exercise } from "../exercise/exercise.ts";

/** The members that Python's functions ask of their argument. */
const CONVERSIONS: Partial<Record<BuiltIn, string[]>> = {
  len: ["length", "size"],
  print: ["toString"],
  str: ["toString"],
  next: ["next"],
  list: [COMPUTED],
  set: [COMPUTED],
  sorted: [COMPUTED],
};

function askedInPython({ target, value }: Statement): Asked {
  const parts = [...partsOf(value), ...(target && assignedNames(target).length === 0 ? partsOf(target) : [])];
  const variables = parts.flatMap((part) => (part.kind === "name" && !part.isBuiltIn ? part.name : []));
  const members = parts.flatMap((part) => {
    if (part.kind === "attribute") return spellings(part.name);
    if (part.kind === "name" && !part.ofSubmission && isBuiltIn(part.name))
      return CONVERSIONS[part.name] ?? [];
    const key = part.kind === "index" && part.index.kind === "literal" ? part.index.literal : undefined;
    return key?.kind === "string" ? key.value : [];
  });
  return { variables, members };
}

/** What one case names, and the variables that it leaves for the rest of its context. */
function namesIn(
  action: Action,
  exercise: Exercise,
  language: SourceLanguage,
): Asked & { declares: string[] } {
  switch (action.kind) {
    case "program":
    case "test":
    case "fault":
      return { variables: [], members: [], declares: [] };
    case "python":
      return { ...askedInPython(action.statement), declares: assignedNames(action.statement.target) };
    case "types":
      return {
        variables: action.passages.flatMap(({ uses }) => uses),
        members: action.passages.flatMap(({ members }) => members),
        declares: [],
      };
    case "native":
      return {
        ...askedIn(action.code[language], [exercise.plan.namespace, "submission"]),
        declares: exercise.snippets.get(action)![language].declares,
      };
  }
}

function askedInContext({ cases }: Context, exercise: Exercise, language: SourceLanguage): Asked[] {
  const own = new Set<string>();
  return cases.map(({ action }) => {
    const { variables, members, declares } = namesIn(action, exercise, language);
    const builtIns = ("names" in action && action.names?.builtIn) || [];
    const needed = variables.filter((name) => !own.has(name) && !builtIns.includes(name));
    for (const name of declares) own.add(name);
    return { variables: needed.flatMap(spellings), members };
  });
}

/** A case that runs the program or a test file, opens a page or asks a server reaches everything. */
export function askedInTab(
  { contexts, generator }: Pick<Tab, "contexts" | "generator">,
  exercise: Exercise,
  language: SourceLanguage,
): Asked | "everything" {
  const runsAll = ({ action }: Case): boolean =>
    action.kind === "program" || isTest(action) || "request" in action;
  if (contexts.some(({ cases, world }) => world?.hasPage || cases.some(runsAll))) return "everything";
  const all = contexts.flatMap((context) => askedInContext(context, exercise, language));
  const generated = generator ? spellings(generator.function) : [];
  return {
    variables: [...new Set([...all.flatMap(({ variables }) => variables), ...generated])],
    members: [...new Set(all.flatMap(({ members }) => members))],
  };
}
