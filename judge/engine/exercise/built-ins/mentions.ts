// The names in a context's cases, in one form for Python, TypeScript and cases about types.
import type { CalledName } from "../../../analysis/called-names.ts";
import type { Snippet } from "../../../compile/snippet.ts";
import { isGlobalType, isGlobalValue } from "../../../plan/known-names.ts";
import { type Case, type Context, type TypeAction, isTest } from "../../../plan/plan.ts";
import { isConversion } from "../../../plan/settle-casts.ts";
import { assignedNames } from "../../../python/resolve.ts";
import {
  type Expression,
  type NameExpression,
  type Statement,
  PYTHON_GLOBALS,
  PYTHON_TYPES,
  childrenOf,
  isBuiltIn,
} from "../../../value/expression.ts";
import type { Exercise } from "../exercise.ts";

/** A built-in's name, where no earlier case has declared it. */
export interface BuiltInMention extends Partial<CalledName> {
  name: string;
  isCall: boolean;
  isCast?: boolean;
  /** Where it stands in a Python case. */
  node?: NameExpression;
}

export interface CaseMentions {
  testCase: Case;
  builtIns: BuiltInMention[];
  /** It runs the program, or names something that can only be the student's. */
  usesSubmission: boolean;
  /** The earlier cases whose variables it uses. */
  sources: CaseMentions[];
}

interface Mentions {
  /** All names that it takes from elsewhere. */
  names: (BuiltInMention & { isBuiltIn: boolean })[];
  declares: string[];
  namesSubmission?: boolean;
}

function inPython(statement: Statement, testCase: Case): Mentions {
  const mentions: Mentions = { names: [], declares: assignedNames(statement.target) };
  function read(part: Expression, parent: Expression | undefined, within: string[]): void {
    if (part.kind !== "name") {
      const around = part.kind === "call" && part.callee.kind === "name" ? part.callee : undefined;
      for (const child of childrenOf(part))
        read(child, part, around && child !== around ? [...within, around.name] : within);
    } else if (part.ofSubmission) mentions.namesSubmission = true;
    else {
      const { name } = part;
      const call = parent?.kind === "call" && parent.callee === part ? parent : undefined;
      const isCast = call && (call.cast !== undefined || isConversion(call, statement, testCase));
      const others = call ? [] : parent?.kind === "attribute" ? PYTHON_GLOBALS : PYTHON_TYPES;
      const isKnown = isCast || isBuiltIn(name) || (others as readonly string[]).includes(name);
      mentions.names.push({ name, node: part, isCall: Boolean(call), isCast, within, isBuiltIn: isKnown });
    }
  }
  read(statement.value, undefined, []);
  if (statement.target && mentions.declares.length === 0) read(statement.target, undefined, []);
  return mentions;
}

function inSnippets(snippets: Snippet[]): Mentions {
  const names = snippets.flatMap(({ needs, calls }) => [
    ...calls.map((call) => ({ ...call, isCall: true })),
    ...needs.filter((name) => !name.includes(".")).map((name) => ({ name, isCall: false })),
  ]);
  return {
    names: names
      .filter(({ name }) => name !== "require" && name !== "undefined")
      .map((own) => ({ ...own, isBuiltIn: isGlobalValue(own.name) })),
    declares: snippets.flatMap(({ declares, assigns }) => [...declares, ...assigns]),
  };
}

/** `typeof f` asks about a function, as a call does. */
function inTypes({ passages, claim }: TypeAction): Mentions {
  return {
    names: passages.flatMap(({ uses, calls }, index) =>
      [
        ...(index === 0 ? calls : []).map((call) => ({ ...call, isCall: true })),
        ...uses.map((name) => ({ name, isCall: false })),
      ].map((own) => ({ ...own, isBuiltIn: isGlobalValue(own.name) || isGlobalType(own.name) })),
    ),
    declares: claim === "compiles" ? passages[0].declares : [],
  };
}

export function mentionsIn({ cases, world }: Context, snippets: Exercise["snippets"]): CaseMentions[] {
  const setup = inSnippets(world?.setup ? [snippets.get(world.setup.action)!.typescript] : []);
  // What the setup declares may call the submission later on. It sets its own globals through `globalThis`.
  const setupCallsSubmission = setup.names.some(
    ({ name, isBuiltIn: isKnown }) =>
      !isKnown && !/^global(This)?$/.test(name) && !setup.declares.includes(name),
  );
  const declarers = new Map<string, CaseMentions>();
  return cases.map((testCase) => {
    const { action } = testCase;
    const own: CaseMentions = { testCase, builtIns: [], usesSubmission: true, sources: [] };
    if (action.kind === "program" || isTest(action)) return own;
    const { names, declares, namesSubmission } =
      action.kind === "python"
        ? inPython(action.statement, testCase)
        : action.kind === "types"
          ? inTypes(action)
          : inSnippets([...new Set(Object.values(snippets.get(action)!))]);
    own.usesSubmission = namesSubmission === true;
    for (const mention of names) {
      const source = declarers.get(mention.name);
      if (source) own.sources.push(source);
      else if (setup.declares.includes(mention.name)) own.usesSubmission ||= setupCallsSubmission;
      else if (action.kind === "native" && declares.includes(mention.name)) continue;
      // A plan that sets the clock means JavaScript's `Date`.
      else if (mention.name === "Date" && mention.isBuiltIn && world?.now !== undefined)
        own.builtIns.push({ ...mention, isCall: false });
      else if (mention.isBuiltIn) own.builtIns.push(mention);
      else own.usesSubmission = true;
    }
    for (const name of declares) declarers.set(name, own);
    return own;
  });
}
