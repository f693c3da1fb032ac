import { parseLiteral } from "../../python/constant.ts";
import type { Statement } from "../../value/expression.ts";
import { type Value, string } from "../../value/value.ts";
import { REPR_SHAPE, calledName, shownBy } from "./doctest-names.ts";
import type { Example } from "./examples.ts";
import { literalObstacle } from "./literalness.ts";
import { type Knowledge, natureOf } from "./obstacles.ts";
import { BUILT_IN_EXCEPTIONS, PYTHON_REPR } from "./python-names.ts";

/** What a doctest's output asks of the case that is made from it. */
export interface DoctestExpectation {
  value?: Value;
  /** The value is compared with `str()` of the example. */
  viaString?: boolean;
  /** The value is 1 or 0, and `True` or `False` passes for it. */
  orBoolean?: boolean;
  stdout?: string;
  /** Python and JavaScript write the same float differently. */
  stdoutIsFloat?: boolean;
  exception?: { message?: string; type?: string };
}

const KNOWN_DIRECTIVES =
  /^(-\w+|DONT_ACCEPT_TRUE_FOR_1|STDOUT|RETURN|NEWCONTEXT|REPR|NOSHOW|ELLIPSIS|NORMALIZE_WHITESPACE|IGNORE_EXCEPTION_DETAIL)$/;

/** Python has one wording, which writers shorten in many ways. */
const TRACEBACK = /^Traceback *(\(.*\))?[ :.…]*$/m;

function readTraceback({ output, directives }: Example): DoctestExpectation | string {
  const start = output.search(TRACEBACK);
  const [, qualified, detail] =
    /^([\p{L}_][\p{L}\d_.]*)(?:: ?([^]*))?$/u.exec(
      output
        .slice(start)
        .replace(/^.*\n(([^\p{L}_\n].*)?\n)*/u, "")
        .trimEnd(),
    ) ?? [];
  if (!qualified) return "its traceback names no exception";
  const type = qualified.split(".").at(-1)!;
  // A KeyError shows the repr of its message.
  const key = type === "KeyError" && detail ? parseLiteral(detail) : undefined;
  const isAnyMessage = /^(\.\.\.|…)$/.test(detail ?? "") && !directives.has("-ELLIPSIS");
  const message =
    isAnyMessage || directives.has("IGNORE_EXCEPTION_DETAIL")
      ? undefined
      : key?.kind === "string"
        ? key.value
        : detail;
  return {
    exception: { message, type: BUILT_IN_EXCEPTIONS.has(type) ? undefined : type },
    stdout: output.slice(0, start) || undefined,
  };
}

/** Tries the first line as the value, then the last. */
function readOutputAndValue(output: string): DoctestExpectation | string {
  const lines = output.match(/.*\n/g) ?? [];
  const at = [0, lines.length - 1].find((index) => lines[index] !== undefined && parseLiteral(lines[index]));
  if (at === undefined) return "neither its first nor its last line is a literal";
  return { value: parseLiteral(lines[at]!), stdout: lines.toSpliced(at, 1).join("") };
}

function readPrinted(
  { output }: Example,
  { value }: Statement,
  knowledge: Knowledge,
): DoctestExpectation | string {
  const shown = shownBy(value);
  const literal = shown && natureOf(shown, knowledge).is !== "object" ? parseLiteral(output) : undefined;
  if (shown && /^[01]\n$/.test(output) && knowledge.doctestNames.resultOf(shown) === "boolean")
    return "it prints 1 or 0 for what is True or False elsewhere";
  if (literal?.kind === "float") return { stdout: output, stdoutIsFloat: true };
  const isPythonic =
    literal && "items" in literal && /\(|\{|\d\.0\b/.test(output.replace(/'[^']*'|"[^"]*"/g, ""));
  return isPythonic
    ? "it prints a tuple, a set or a whole float, which only Python writes that way"
    : { stdout: output };
}

function readRepr(text: string, { value }: Statement, knowledge: Knowledge): DoctestExpectation | string {
  const nature = natureOf(value, knowledge);
  const clash = [...knowledge.doctestNames.twoFaced].find(
    (name) => text.includes(`${name}(`) || (nature.is === "object" && nature.maker === name),
  );
  if (clash) return `the repr of a ${clash} is not its str, and TypeScript has only toString for both`;
  if (/^\(\p{Lu}\w*\(|^\{\p{Lu}\w*\(/u.test(text))
    return "it shows objects in a tuple or a set, which only Python writes that way";
  return { value: string(text), viaString: true };
}

function readShown(
  example: Example,
  statement: Statement,
  knowledge: Knowledge,
): DoctestExpectation | string {
  const { output, directives } = example;
  const { value } = statement;
  const text = output.trimEnd();
  const isObject = natureOf(value, knowledge).is === "object";
  const literal = isObject && directives.has("REPR") ? undefined : parseLiteral(text);
  if (literal && /^[01]$/.test(text) && !directives.has("DONT_ACCEPT_TRUE_FOR_1"))
    return { value: literal, orBoolean: knowledge.doctestNames.resultOf(value) !== "number" };
  if (literal) return { value: literal };
  if (BUILT_IN_EXCEPTIONS.has(/^(\w+)(:|$)/.exec(text)?.[1] ?? ""))
    return "it shows an exception without a traceback, so it is unclear whether that is thrown or printed";
  if (PYTHON_REPR.test(text) && !knowledge.doctestNames.isCalled(text.replace(/\([^]*/, "")))
    return "its result is one of Python's own objects";
  const holdsReprs = /^[[({][^\n]*\b\p{Lu}\w*\([^]*[\])}]$/u.test(text);
  // Only a call can print, so anything else shows a repr.
  if (directives.has("REPR") || value.kind !== "call" || REPR_SHAPE.test(text) || holdsReprs) {
    return readRepr(text, statement, knowledge);
  }
  return /^(\[[^]*,[^]*\]|\{['"][^]*\})$/.test(text) && /['"]|\.\.\./.test(text)
    ? "its output looks like a value, but is no valid literal"
    : { stdout: output };
}

function readOutput(
  example: Example,
  statement: Statement,
  knowledge: Knowledge,
): DoctestExpectation | string {
  const { output, directives } = example;
  if (TRACEBACK.test(output)) return readTraceback(example);
  if (/^\s*Traceback \(/m.test(output)) return "its traceback cannot be read";
  if (!output) return {};
  if (directives.has("STDOUT") && directives.has("RETURN") && !statement.target)
    return readOutputAndValue(output);
  const prints = directives.has("STDOUT") || statement.target || calledName(statement.value) === "print";
  return (prints ? readPrinted : readShown)(example, statement, knowledge);
}

/** A text is the reason why the output cannot be carried over. */
export function readExpectation(
  example: Example,
  statement: Statement,
  knowledge: Knowledge,
): DoctestExpectation | string {
  const unknown = [...example.directives].find((name) => !KNOWN_DIRECTIVES.test(name));
  if (unknown) return `the directive +${unknown} is not supported`;
  const expectation = readOutput(example, statement, knowledge);
  return typeof expectation === "string"
    ? expectation
    : (literalObstacle(example, expectation) ?? expectation);
}
