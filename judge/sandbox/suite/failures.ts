// From what a test threw to the facts that the judge gets.
import { describe } from "../child/describe.ts";
import { isObject, isThenable } from "../child/host.ts";
import { absentElement, describeThrown } from "../child/thrown.ts";
import type { TestFailure } from "../protocol.ts";
import type { Frames } from "./frames.ts";
import { TooManyTests } from "./tree.ts";

const MAX_MESSAGE = 4000;
/** What the rewriting of a file put around its names, and what stood there before. */
const REWRITTEN: [RegExp, string][] = [
  // From its version 22, Node quotes the code that ran.
  [/^The expression evaluated to a falsy value:[^]*/g, ""],
  [/\(0 ?, (\$m\[\d+\]\.[\w$]+)\)/g, "$1"],
  [/\$use\.([\w$]+)\(\.\.\.\)/g, "$1"],
  [/\$judge\.self\(\.\.\.\)/g, "this"],
  [/\$(names|maybe|m\[\d+\]|judge\.\w+\(\.\.\.\))\./g, ""],
];
/** The teacher's own words, which chai, vitest and Jasmine put before theirs. */
const NOTE = /^(.+?): [Ee]xpected /;
// oxlint-disable-next-line no-control-regex -- a terminal's colours
const COLOURS = /\x1b\[[\d;]*m/g;

const tidy = (message: string): string =>
  REWRITTEN.reduce((text, [pattern, before]) => text.replace(pattern, before), message.replace(COLOURS, ""));

function isFromLibrary(error: Record<string, unknown>): boolean {
  return (
    "matcherResult" in error ||
    /^Assert(ion)?Error$/.test(String(error.name)) ||
    /^expect(\.|\((?!\.\.\.))/.test(tidy(String(error.message)))
  );
}

/** Undefined for a value that would tell the student nothing, such as a spy or a matcher. */
function shown(
  holder: Record<string, unknown> | undefined,
  key: string,
): ReturnType<typeof describe> | undefined {
  if (!holder || !(key in holder)) return undefined;
  try {
    const value = holder[key];
    let hasMatcher = false;
    const wire = describe(
      value,
      (part) => void (hasMatcher ||= key === "expected" && "asymmetricMatch" in part),
    );
    return hasMatcher || typeof value === "function" || isThenable(value) ? undefined : wire;
  } catch {
    return undefined;
  }
}

/** `subject` holds what the last `expect` was given. */
export function failureOf(
  error: unknown,
  frames: Frames,
  subject: { actual: unknown } | undefined,
): TestFailure {
  if (error instanceof TooManyTests) return { kind: "too-many-tests", frames: [] };
  try {
    const inTests = frames.inTests(error ?? {});
    const absent = absentElement(error);
    if (absent) return { kind: "missing", frames: inTests, absent };
    if (isObject(error) && isFromLibrary(error) && frames.of(error)[0]?.side !== "submission") {
      const values = isObject(error.matcherResult) ? error.matcherResult : error;
      const expected = shown(values, "expected");
      const compares =
        expected !== undefined &&
        typeof subject?.actual !== "function" &&
        "actual" in values &&
        (values !== error || /equal/i.test(String(error.operator)));
      // An assertion about an error has no value to show, though its library may leave an empty field for one.
      const own =
        compares || (!subject && (values.actual !== undefined || error.operator === "=="))
          ? shown(values, "actual")
          : undefined;
      const actual = own ?? (compares ? undefined : shown(subject, "actual"));
      const message = tidy(String(error.message)).slice(0, MAX_MESSAGE);
      return {
        kind: "assertion",
        frames: inTests,
        message,
        note: error.generatedMessage === false ? message : NOTE.exec(message)?.[1],
        actual,
        expected,
      };
    }
    const thrown = describeThrown(error);
    return { kind: "threw", frames: inTests, thrown: { ...thrown, message: tidy(thrown.message) } };
  } catch {
    return { kind: "threw", frames: [], thrown: describeThrown(error) };
  }
}
