import type { Rejection, Sources } from "../compile/program.ts";
import type { Candidates } from "./candidates.ts";
import { stemOf } from "./item.ts";
import { isNamedAfter } from "./roles.ts";

const ENTRY_NAMES = ["submission", "solution", "index"];

/** What an exercise looks for in a hand-in. */
export interface Wanted {
  /** The exercise's own name. */
  exercise: string;
  /** The functions and classes that its cases use, in camel case. */
  names: ReadonlySet<string>;
  runsProgram: boolean;
  /** The end of the entry's path, if the plan gives it. */
  entry?: string;
}

/** The files that a rule leaves. One decides, and none passes the choice to the next rule. */
type Rule = (names: string[], all: Candidates, wanted: Wanted) => string[];

function highest(names: string[], score: (name: string) => number): { names: string[]; score: number } {
  const best = Math.max(0, ...names.map(score));
  return { names: names.filter((name) => score(name) === best), score: best };
}

export const byPlan = (names: string[], { entry }: Pick<Wanted, "entry">): string[] =>
  entry === undefined ? [] : names.filter((name) => `/${name.normalize()}`.endsWith(`/${entry}`));

const byConvention: Rule = (names, all, wanted) => {
  const depthOf = (name: string): number => name.split("/").length;
  const depth = Math.min(...names.map(depthOf));
  const isAnyOffered = names.some((name) => all.offered(name, wanted.names).length > 0);
  // One that only imports the names is likely a demonstration, unless the exercise asks for a program too.
  const fits = (name: string): boolean =>
    !isAnyOffered || all[wanted.runsProgram ? "available" : "offered"](name, wanted.names).length > 0;
  const outermost = names.filter((name) => depthOf(name) === depth && fits(name));
  return (
    ENTRY_NAMES.map((stem) => outermost.filter((name) => stemOf(name).toLowerCase() === stem)).find(
      (group) => group.length > 0,
    ) ?? []
  );
};

const byNames: Rule = (names, all, wanted) => {
  const offering = highest(names, (name) => all.offered(name, wanted.names).length);
  const having = highest(names, (name) => all.available(name, wanted.names).length);
  // With the functions spread over files, only one that imports them all can pass.
  const tied = (having.score > offering.score || wanted.runsProgram ? having : offering).names;
  if (offering.score === 0) return [];
  const importing = tied.filter((name) => tied.every((other) => all.reached(name).has(other)));
  return importing.length > 0 ? importing : tied;
};

const byExerciseName: Rule = (names, _, { exercise }) =>
  names.filter((name) => isNamedAfter(name.slice(name.lastIndexOf("/") + 1), exercise));

const byImports: Rule = (names, all, wanted) => {
  const programs = names.filter((name) => !all.isTest(name) || all.offered(name, wanted.names).length > 0);
  return programs.filter((name) => !programs.some((other) => other !== name && all.reached(other).has(name)));
};

/** Decides which of the files is graded. A tie is refused, and never guessed. */
export function chooseEntry(
  handIn: string,
  all: Candidates,
  wanted: Wanted,
  among: string[] = all.names,
): Sources | Rejection {
  // The plan may name a file that would otherwise be passed over.
  const isOverruled =
    among === all.names && byPlan(among, wanted).length === 0 && byPlan(all.code, wanted).length > 0;
  let names = isOverruled ? all.code : among;
  for (const rule of [
    (own: string[]) => byPlan(own, wanted),
    byConvention,
    byNames,
    byExerciseName,
    byImports,
  ]) {
    const left = names.length > 1 ? rule(names, all, wanted) : names;
    if (left.length > 0) names = left;
  }
  return names.length === 1
    ? all.sourcesFor(names[0]!)
    : { code: "ambiguous-entry", detail: names.slice(0, 8).join(", "), file: handIn };
}
