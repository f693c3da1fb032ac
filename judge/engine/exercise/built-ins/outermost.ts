// A context that names only built-ins would test nothing of the student's. One of those names must be theirs.
import { isNodeClass } from "../../../plan/known-names.ts";
import type { BuiltInMention, CaseMentions } from "./mentions.ts";

/** Around another call, these only show or convert its result. */
const WRAPPERS = ["print", "list", "set", "frozenset", "float"];
/** Beside another call, these are likelier to prepare its argument or to look at its result. */
const AUXILIARIES = [
  ...WRAPPERS,
  "len",
  "str",
  "isinstance",
  "next",
  "String",
  "Number",
  "Boolean",
  "BigInt",
];

export function callsIn(cases: CaseMentions[]): BuiltInMention[] {
  return cases.flatMap(({ builtIns }) => builtIns.filter(({ isCall, isCast }) => isCall && !isCast));
}

function outermostIn(own: CaseMentions): BuiltInMention[] {
  const calls = callsIn([own]);
  const wraps = ({ name }: BuiltInMention): boolean =>
    WRAPPERS.includes(name) && calls.some((inner) => inner.name !== name && inner.within?.includes(name));
  const others = calls.filter((call) => !wraps(call));
  return others.filter(({ within }) => !others.some(({ name }) => within?.includes(name)));
}

/** The case, after all that it builds on. */
function withSources(own: CaseMentions, all: CaseMentions[]): CaseMentions[] {
  const group = new Set([own]);
  for (const { sources } of group) for (const source of sources) group.add(source);
  return all.filter((other) => group.has(other));
}

function chosenIn(group: CaseMentions[], isLikely: (mention: BuiltInMention) => boolean): BuiltInMention[] {
  const likely = group.flatMap(({ builtIns }) => builtIns.filter(isLikely));
  const askedElsewhere = likely.filter(({ name }) => !isNodeClass(name));
  if (askedElsewhere.length > 0) return askedElsewhere;
  const calls = group.map(outermostIn);
  const functions = calls
    .map((own) => own.filter(({ name, isNew }) => !isNew && !AUXILIARIES.includes(name)))
    .find((own) => own.length > 0);
  return functions ?? [...likely, ...calls.flat()].slice(0, 1);
}

/** For each case that earns points, its outermost call, unless the rest of the plan makes another name likelier. */
export function outermostNames(
  cases: CaseMentions[],
  isLikely: (mention: BuiltInMention) => boolean,
): Set<string> {
  const names = new Set<string>();
  for (const own of cases) {
    const { isStatement, expectsNothing } = own.testCase;
    if (isStatement && expectsNothing) continue;
    const group = withSources(own, cases);
    if (group.some(({ builtIns }) => builtIns.some(({ name }) => names.has(name)))) continue;
    for (const { name } of chosenIn(group, isLikely)) names.add(name);
  }
  return names;
}
