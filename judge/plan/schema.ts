import * as z from "zod/mini";
import { FRAMEWORKS } from "../value/frameworks.ts";
import { nearestName } from "../value/names.ts";
import { keyedByWords, oneOf } from "./words.ts";

const MAX_TIME_LIMIT = 3600;

const optionals = new Map<z.ZodMiniType, z.ZodMiniType>();

/** Building schemas is a good part of the command's start, so each is built once. */
function optionalOf(type: z.ZodMiniType): z.ZodMiniType {
  if (!optionals.has(type)) optionals.set(type, z.optional(type));
  return optionals.get(type)!;
}

/** A mapping in which every key is optional, and a stray one is answered with the likeliest match. */
export function keys<Shape extends Record<string, z.ZodMiniType>>(
  shape: Shape,
): z.ZodMiniObject<{ [Key in keyof Shape]: z.ZodMiniOptional<Shape[Key]> }, z.core.$strict> {
  const optional = Object.fromEntries(Object.entries(shape).map(([key, type]) => [key, optionalOf(type)]));
  const error = (issue: z.core.$ZodRawIssue): string | undefined => {
    if (issue.code !== "unrecognized_keys") return undefined;
    const key = issue.keys[0]!;
    const known = Object.keys(shape);
    return `unknown key "${key}". Did you mean "${nearestName(key, known, 100)}"? The keys here are: ${known.join(", ")}`;
  };
  return z.strictObject(optional as never, { error });
}

/** A key's type, with the text that an editor shows beside the key. */
export function about<Type extends z.ZodMiniType>(description: string, type: Type): z.ZodMiniOptional<Type> {
  const described = z.optional(type);
  optionals.set(described, described);
  z.globalRegistry.add(described, { description });
  return described;
}

const flag = z.boolean();
const string = z.string();
const amount = z.number().check(z.minimum(0));
const between = (least: number, most: number): z.ZodMiniNumber<number> =>
  z.number().check(z.minimum(least), z.maximum(most));
const text = z.union([string, z.number(), flag]);
const PROGRAMMING_LANGUAGES = [
  "bash",
  "c",
  "cpp",
  "csharp",
  "haskell",
  "java",
  "javascript",
  "kotlin",
  "python",
  "runhaskell",
  "typescript",
] as const;
const perLanguage = keyedByWords(
  keys(Object.fromEntries(PROGRAMMING_LANGUAGES.map((name) => [name, string]))),
);

const textOptions = {
  applyRounding: about("Round those numbers to roundTo decimals first.", flag),
  caseInsensitive: flag,
  ignoreWhitespace: about("Ignore white space at the very end.", flag),
  normalizeTrailingNewlines: about("End the expected text with a newline.", flag),
  roundTo: z.int().check(z.minimum(-30), z.maximum(90)),
  tryFloatingPoint: about("Compare the floats in the text as numbers.", flag),
  hideExpected: about("Has no effect, as in TESTed. Use hidden.", flag),
};
const textConfig = keys(textOptions);
const fileConfig = keys({ ...textOptions, mode: oneOf(["full", "line"]) });

const caseConfig = {
  tolerance: about(
    "Accepts max(absolute, relative × |expected|).",
    keys({ relative: amount, absolute: amount, strict: about("Neither -0 nor 0n passes for 0.", flag) }),
  ),
  unordered: about("Ignore the order of the outermost array.", flag),
  awaitResults: about("With false, a case in TypeScript waits for a promise only where it says await.", flag),
  looseErrors: about("An exception without a class also takes a thrown value that is no Error.", flag),
  looseObjects: about(
    "An instance equals an object with its fields, and an undefined property does not count.",
    flag,
  ),
  strictOutput: about("Treat debugging output as a mistake.", flag),
  keepArguments: about("Require that arguments are left unchanged.", flag),
  dictionaries: about("How dicts are passed.", oneOf(["map", "object"])),
  timeLimit: about("CPU seconds per case.", between(0.01, MAX_TIME_LIMIT)),
  stdout: textConfig,
  stderr: textConfig,
  file: fileConfig,
};
const body = {
  json: about("The body, as JSON.", z.unknown()),
  text: about("The body, as text.", text),
  headers: z.record(string, text),
};
const httpResponse = keys({ status: z.int().check(z.minimum(200), z.maximum(599)), ...body });
const contextConfig = {
  allOrNothing: about("A context earns its points only if all its cases pass.", flag),
  setup: about("TypeScript that runs before the file loads.", string),
  seed: about("Makes Math.random repeat.", z.int()),
  now: about("The moment at which the clock stands.", text),
  timers: about("With instant, timers fire in order without waiting.", oneOf(["real", "instant"])),
  network: about(
    'Replies for fetch, each under a request such as "GET /users".',
    z.record(string, httpResponse),
  ),
};
export const CONTEXT_KEYS: string[] = Object.keys(contextConfig);
const rules = {
  forbid: about("loops, recursion, constructs such as any, or names such as Math.max.", z.array(string)),
  require: about("loops, recursion, constructs such as interface, or names such as reduce.", z.array(string)),
};
export const RULE_KEYS: string[] = Object.keys(rules);
const rootOnlyConfig = {
  totalTimeLimit: about("Seconds per submission.", between(0.01, 86_400)),
  memoryLimit: about("Megabytes, buffers included.", between(16, 16_384)),
  typecheck: about("What a type error does.", oneOf(["warn", "error", "skip"])),
  lint: about("Annotate lint findings.", flag),
  entry: about("In a project, grade the file whose path ends in this.", string),
  languages: about(
    "The languages that a submission may be in.",
    z.array(oneOf(["typescript", "javascript"])),
  ),
  diagnosis: about(
    "point names the place and the idea of a fault, fix shows the edit too.",
    oneOf(["point", "fix", "off"]),
  ),
  page: about("The HTML file that each context opens, or blank for an empty page.", string),
  packages: about("The npm packages that may be imported.", z.array(string)),
  builtIns: about(
    "Whether the name of a built-in, such as sorted or Event, means the student's.",
    z.record(string, z.enum(["student", "student-type", "built-in", "either"])),
  ),
};
export const ROOT_ONLY_KEYS: string[] = Object.keys(rootOnlyConfig);
const config = keys({ ...caseConfig, ...contextConfig });

const oracle = {
  oracle: oneOf(["builtin", "custom_check", "specific_check"]),
  file: about("The check's file, beside the testplan.", string),
  name: about("The check's function; evaluate by default.", string),
  arguments: z.array(z.unknown()),
  languages: z.array(oneOf(PROGRAMMING_LANGUAGES)),
};
/** What stands behind the tag `!oracle`. Without the tag, a mapping is an expected dict. */
export const returnOracle = keys({
  ...oracle,
  value: z.unknown(),
  functions: z.unknown(),
  arguments: z.unknown(),
});

/** What stands behind the tag `!instance`. */
export const instanceSchema = keys({ class: string, fields: z.unknown() });

const fileData = keys({ path: string, content: text });
const textChannel = z.union([text, keys({ ...oracle, data: text, config: textConfig })]);
const fileChannel = z.union([
  z.array(fileData),
  keys({ ...oracle, data: z.array(fileData), content: string, location: string, config: fileConfig }),
]);
const code = z.union([text, perLanguage]);
const message = z.union([text, keys({ description: text, format: string })]);
const links = about(
  "Has no effect: put the files in workdir/.",
  z.array(keys({ name: string, url: string })),
);
const weight = about("Points per case.", between(0, 1_000_000));
const hidden = about("Students see only each case's status.", flag);
const definitions = about("A place for YAML anchors.", z.unknown());

const translated = z.union([text, keyedByWords(keys({ en: text, nl: text }))]);

const testcase = keys({
  expression: about("An expression, such as a call.", code),
  statement: about("An assignment, or a call whose result is ignored.", code),
  return: about(
    "The expected value. !typescript takes a literal, and !expression one in Python.",
    z.unknown(),
  ),
  request: about("Asks the student's server, as in POST /todos.", string),
  ...body,
  response: about("What the server must answer. Only what is named is compared.", httpResponse),
  check: about("In place of return: a function that says whether the result is right.", string),
  compiles: about("TypeScript that must pass the type checker.", string),
  does_not_compile: about("TypeScript that the type checker must refuse.", string),
  type: about("A type that must be the same as the one under is.", text),
  is: about("The expected type.", text),
  generated: about("Compare the return value as that of a generated case.", flag),
  exception: about(
    "The expected message.",
    z.union([
      text,
      keys({
        message: text,
        types: perLanguage,
        contains: about("Part of the message.", text),
        matches: about("A regular expression on the message.", text),
        instanceOf: about("The error's class, or one that it extends.", string),
      }),
    ]),
  ),
  stdin: z.union([text, fileData]),
  arguments: about("The program's arguments.", z.array(text)),
  stdout: textChannel,
  stderr: textChannel,
  exit_code: z.int(),
  input_files: z.array(fileData),
  output_files: fileChannel,
  file: fileChannel,
  files: links,
  description: message,
  hint: about("Shown when the case fails.", translated),
  weight,
  config,
});
const testcases = z.array(testcase);

const context = keys({
  testcases: about("Cases that share variables.", testcases),
  script: testcases,
  context: about("A title.", text),
  files: links,
  hidden,
  weight,
  config,
});

const generate = keys({
  function: about("The student's function.", string),
  file: about("The file with the generator.", string),
  name: about("The export that, given fast-check, describes the arguments.", string),
  count: z.int().check(z.minimum(1), z.maximum(10_000)),
  reference: about("Gives the answers; solution.ts by default.", string),
});

const question = keys({
  id: about("Its key in answers.yaml.", text),
  ask: about("The question, in Markdown.", translated),
  choices: about("The texts to choose from.", z.array(text)),
  answer: about("The expected value. Without one, the question is marked by hand.", z.unknown()),
  withheld: about(
    "A hand-out has this in place of the answer: the form that the answer takes.",
    oneOf(["number", "text", "boolean", "list", "table", "other", "choice", "choices"]),
  ),
  points: about("What it is worth; 1 by default.", between(0, 1_000_000)),
  hidden,
  config: keys({ tolerance: caseConfig.tolerance, unordered: caseConfig.unordered }),
});

const rubricItem = keys({
  id: about("The name under which its points are kept.", text),
  item: about("What the marker looks for, in Markdown.", translated),
  points: about("The most that it earns.", between(0, 1_000_000)),
});

const planFile = z.union([string, fileData]);

const catches = keys({
  module: about("The module in support/ for which students write tests.", string),
  faults: about(
    "Wrong versions of it, which their tests must catch.",
    z.array(
      z.union([
        string,
        keys({ path: string, content: text, hint: about("Shown when the fault gets through.", translated) }),
      ]),
    ),
  ),
});

const tab = keys({
  tab: about("The tab's name.", text),
  unit: text,
  contexts: z.array(context),
  cases: z.array(context),
  testcases: about("Cases that each get a context of their own.", testcases),
  scripts: testcases,
  generate: about("Random cases.", generate),
  questions: about("In place of cases: questions that are answered in answers.yaml.", z.array(question)),
  suite: about("In place of cases: a test file that runs as it is.", planFile),
  framework: about("The test framework, where the file does not tell.", oneOf(FRAMEWORKS)),
  helpers: about("Other files that are part of the suite.", z.array(planFile)),
  skip: about("The names of tests that do not count.", z.array(text)),
  catches: about("In place of cases: students write the tests.", catches),
  files: links,
  definitions,
  hidden,
  weight,
  config: keys({ ...caseConfig, ...contextConfig, ...rules }),
});
const tabs = z.array(tab);

const root = keys({
  tabs,
  units: tabs,
  rubric: about("Points that are given by hand.", z.array(rubricItem)),
  config: keys({ ...caseConfig, ...contextConfig, ...rules, ...rootOnlyConfig }),
  language: about(
    "The language of expressions; Python by default.",
    oneOf([...PROGRAMMING_LANGUAGES, "tested"]),
  ),
  namespace: string,
  files: links,
  definitions,
});

export const testplanSchema = z.union([tabs, root]);

/** The parts that the JSON Schema defines once and refers to. */
export const NAMED_PARTS = {
  tab,
  context,
  testcase,
  config,
  textChannel,
  fileChannel,
  perLanguage,
  textConfig,
};

export type RootData = z.infer<typeof root>;
export type TabData = z.infer<typeof tab>;
export type ContextData = z.infer<typeof context>;
export type CaseData = z.infer<typeof testcase>;
export type ConfigData = z.infer<typeof config>;
export type TextOptions = z.infer<typeof fileConfig>;
