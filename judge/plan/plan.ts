import type { TypeSnippet } from "../compile/type-snippet.ts";
import type { Place } from "../files/input-error.ts";
import type { NetworkReply } from "../value/environment.ts";
import type { Comparison } from "../value/equal.ts";
import type { SettledNames, Statement } from "../value/expression.ts";
import type { Framework } from "../value/frameworks.ts";
import type { Tolerance } from "../value/numbers.ts";
import type { Value } from "../value/value.ts";
import type { TextOptions } from "./schema.ts";

export type { TextOptions };

export type PerLanguage = Record<"typescript" | "javascript", string>;

export interface Plan {
  config: RootConfig;
  /** That of its cases. */
  language: "python" | keyof PerLanguage;
  namespace: string;
  tabs: Tab[];
  rubric?: RubricItem[];
  warnings: { place: Place; text: string }[];
}

export interface Rule {
  name: string;
  place: Required<Place>;
}

export interface Rules {
  forbid: Rule[];
  require: Rule[];
}

/** What the name of a built-in stands for. With `either`, it is the student's if they have one. */
export type NameMeaning = "student" | "student-type" | "built-in" | "either";

export interface RootConfig extends Rules {
  totalTimeLimit: number;
  memoryLimit: number;
  typecheck: "warn" | "error" | "skip";
  lint: boolean;
  diagnosis: "point" | "fix" | "off";
  entry?: string;
  page?: string;
  languages: (keyof PerLanguage)[];
  packages: { name: string; place: Required<Place> }[];
  /** Those that the plan gives. Once its exercise is read, all that its cases name. */
  builtIns: Record<string, NameMeaning>;
}

export interface CaseConfig {
  tolerance?: Tolerance;
  unordered: boolean;
  looseObjects: boolean;
  looseErrors?: boolean;
  awaitResults?: boolean;
  strictOutput: boolean;
  keepArguments: boolean;
  dictionaries: "map" | "object";
  timeLimit: number;
  stdout: TextOptions;
  stderr: TextOptions;
  file: TextOptions;
}

export interface Tab {
  name: string;
  rules: Rules;
  contexts: Context[];
  /** Its one case follows the contexts. */
  generator?: Generator;
  /** A tab with questions has no contexts. */
  questions?: Question[];
  /** Its contexts are its tests, and are there only once the `Grader` has listed them. */
  suite?: Suite;
  catches?: Catches;
}

export interface PlanFile {
  /** Its path from the plan. */
  name: string;
  text: string;
  /** Where it was read, unless the plan holds it. */
  file?: string;
  /** Where the plan names it. */
  place: Required<Place>;
}

export interface Suite {
  /** The test file, and then its helpers. */
  files: PlanFile[];
  framework?: Framework;
  skip: { name: string; place: Required<Place> }[];
  settings: {
    hidden: boolean;
    weight: number;
    config: CaseConfig;
    world?: World;
    /** The plan sets no time limit, so a test's own timeout applies. */
    heedsTimeouts: boolean;
  };
}

/** Students write tests for `module`, which must pass on it and fail on each fault. */
export interface Catches extends Pick<Suite, "framework" | "settings"> {
  module: { name: string; place: Required<Place> };
  faults: PlanFile[];
}

export type AnswerShape = "number" | "text" | "boolean" | "list" | "table" | "other";

export interface Question {
  place: Required<Place>;
  id: string;
  ask: Record<"en" | "nl", string>;
  points: number;
  hidden: boolean;
  choices?: string[];
  /** Without one, it is marked by hand. Several choices are a set. */
  answer?: Value;
  /** In a hand-out, the form of an answer that was taken out. It is then neither a case nor marked by hand. */
  withheld?: AnswerShape | "choice" | "choices";
  comparison: Comparison;
}

export interface RubricItem {
  place: Required<Place>;
  id: string;
  item: Record<"en" | "nl", string>;
  points: number;
}

export interface Generator {
  place: Required<Place>;
  function: string;
  file: string;
  name: string;
  count: number;
  reference: string;
  /** Set only for a search beyond the inputs that students get. */
  seed?: number;
  hidden: boolean;
  weight: number;
  config: CaseConfig;
  world?: World;
}

/** What a context finds around it as the file loads. */
export interface World {
  setup?: { place: Required<Place>; action: Action & { kind: "native" } };
  seed?: number;
  /** In milliseconds since 1970. */
  now?: number;
  hasInstantTimers?: boolean;
  hasPage?: boolean;
  /** For `verify`: the page gives other answers where it has to guess. */
  guessesOther?: boolean;
  network?: NetworkReply[];
}

export interface Context {
  title?: string;
  hidden: boolean;
  allOrNothing?: boolean;
  world?: World;
  cases: Case[];
}

export type Action =
  | { kind: "program"; arguments: string[] }
  | { kind: "python"; statement: Statement; comment?: string }
  | { kind: "native"; code: PerLanguage; names?: SettledNames; request?: { line: string; body?: string } }
  | TypeAction
  | TestAction;

/** One test of a suite, or a run of the student's tests against a fault. Fault 0 is the right code. */
export type TestAction = { kind: "test"; name: string; index: number } | { kind: "fault"; number: number };

/** It is held against the submission's types, and never runs. */
export type TypeAction = { names?: SettledNames } & (
  | { kind: "types"; claim: "compiles" | "does_not_compile"; passages: [code: TypeSnippet] }
  | { kind: "types"; claim: "is"; passages: [type: TypeSnippet, wanted: TypeSnippet] }
);

export interface Case {
  place: Required<Place>;
  action: Action;
  /** Its result is ignored, and so is what it prints unasked. */
  isStatement: boolean;
  stdin?: string;
  inputFiles: { path: string; content: Uint8Array }[];
  /** The paths from which parts of it were read, and those of the files that it links to. */
  namedFiles?: string[];
  expected: Expectations;
  expectsNothing: boolean;
  config: CaseConfig;
  weight: number;
  description?: string;
  hint?: { en: string; nl: string };
  /** Only in the search for causes: the test that this call is taken from. */
  standsFor?: Case;
}

export interface CustomCheck {
  place: Required<Place>;
  file: string;
  name: string;
  arguments: Value[];
}

export interface ExpectedText {
  text: string;
  options: TextOptions;
  check?: CustomCheck;
}

export interface Expectations {
  return?: {
    value: Value;
    check?: CustomCheck;
    inlineCheck?: { place: Required<Place>; source: string };
    /** The check came without a value, so there is none to show. */
    hasNoExample?: true;
    /** This boolean passes too, as a doctest takes True for 1. */
    orBoolean?: boolean;
  };
  exception?: {
    message?: string;
    types?: PerLanguage;
    contains?: string;
    matches?: { source: string; flags: string };
    instanceOf?: string;
    /** What is thrown need not be an Error. */
    isLoose?: boolean;
  };
  stdout?: ExpectedText;
  stderr?: ExpectedText;
  exitCode?: number;
  files: (ExpectedText & { path: string })[];
}

export function checksIn({ return: value, stdout, stderr, files }: Expectations): CustomCheck[] {
  return [value, stdout, stderr, ...files].flatMap((channel) => channel?.check ?? []);
}

export function casesOf(plan: Plan): Case[] {
  return plan.tabs.flatMap((tab) => tab.contexts.flatMap((context) => context.cases));
}

export function generatorsOf(plan: Plan): Generator[] {
  return plan.tabs.flatMap((tab) => tab.generator ?? []);
}

export function mapPlan(plan: Plan, change: (testCase: Case) => Case): Plan {
  const changed = (context: Context): Context => ({ ...context, cases: context.cases.map(change) });
  return { ...plan, tabs: plan.tabs.map((tab) => ({ ...tab, contexts: tab.contexts.map(changed) })) };
}

/** The worlds of all contexts and generators, each once. */
export function worldsOf({ tabs }: Plan): World[] {
  const holders = tabs.flatMap(({ contexts, generator, suite, catches }) =>
    [...contexts, generator ?? (suite ?? catches)?.settings ?? []].flat(),
  );
  return [...new Set(holders.flatMap(({ world }) => world ?? []))];
}

export function suitesOf(plan: Plan): Suite[] {
  return plan.tabs.flatMap((tab) => tab.suite ?? []);
}

export function runsTestFiles(plan: Plan): boolean {
  return plan.tabs.some(({ suite, catches }) => suite ?? catches);
}

export function isTest(action: Action): action is TestAction {
  return action.kind === "test" || action.kind === "fault";
}

/** Students then hand in tests, and no code. */
export function hasCatches(plan: Plan): boolean {
  return plan.tabs.some(({ catches }) => catches);
}
