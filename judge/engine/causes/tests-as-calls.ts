// A test has no input that the search could vary, and a plain case has. So where all of a suite's tests only call
// functions with literal values, the search gets those calls. The verdict stays that of the tests.
import { parse } from "../../analysis/syntax.ts";
import { groupBy } from "../../collections.ts";
import { type Program, studentModules } from "../../compile/program.ts";
import { isSearchable } from "../../diagnosis/diagnose.ts";
import { InputError } from "../../files/input-error.ts";
import { valueOfLiteral } from "../../import/code.ts";
import { parseCode } from "../../import/suites/parse.ts";
import type { PlainAssertion } from "../../import/suites/plain/assertions.ts";
import { NotPlain, type PlainCall } from "../../import/suites/plain/scope.ts";
import { mayKeepState } from "../../import/suites/plain/state.ts";
import { type PlainTest, plainTests } from "../../import/suites/plain/tests.ts";
import type { Case, Suite } from "../../plan/plan.ts";
import { callOf } from "../run/teacher-code.ts";
import { nameOfTest } from "../suites/list.ts";
import type { PreparedSuite } from "../suites/prepared.ts";

const EXPORTS_DEFAULT =
  /\bmodule\.exports\s*=\s*([\p{L}\d_$]+)|\bexport\s+default\s+(?:async\s+)?(?:function\s+)?([\p{L}\d_$]+)/u;

function readPlain({ files: [file] }: Suite, { wanted, settings }: PreparedSuite): PlainTest[] | undefined {
  const specifiers = wanted[0]?.uses.map(([, specifier]) => specifier) ?? [];
  try {
    const test = parseCode(file!.name, file!.text);
    return plainTests({ test, specifiers, takesWhole: true }, settings.framework);
  } catch (error) {
    if (error instanceof NotPlain || error instanceof InputError) return undefined;
    throw error;
  }
}

/** Whether a plain case reaches the same function by that name as the test does. */
function isReached({ name, isDefault }: PlainCall, program: Program): boolean {
  const [, assigned, exported] = EXPORTS_DEFAULT.exec(studentModules(program)[0]!.code) ?? [];
  return program.outline.declared.includes(name) && (!isDefault || name === (assigned ?? exported));
}

function caseOf({ call, expects }: PlainAssertion, test: Case): Case {
  const { contains, instanceOf } = expects.exception ?? {};
  return {
    ...test,
    action: { kind: "python", statement: callOf(call.name, call.given) },
    expected: {
      files: [],
      ...(expects.exception
        ? { exception: { contains, instanceOf, isLoose: true } }
        : { return: { value: valueOfLiteral(expects.return!)! } }),
    },
    config: {
      ...test.config,
      tolerance: { relative: 0, absolute: 0, strict: false },
      looseObjects: expects.config?.looseObjects === true,
      awaitResults: call.node.type === "AwaitExpression",
    },
    standsFor: test,
  };
}

/** For each of these tests, a case for each of its assertions. Undefined if any test does more than that. */
export function testsAsCalls(
  suite: Suite,
  prepared: PreparedSuite,
  tests: Case[],
  program: Program,
): Case[][] | undefined {
  const isAlone = suite.files.length === 1 && prepared.wanted.length <= 1 && !suite.settings.world;
  const read = isAlone && isSearchable(program) ? readPlain(suite, prepared) : undefined;
  // The tests share one load of the module, and each case has its own.
  if (!read || studentModules(program).some(({ code }) => mayKeepState(parse("own.js", code))))
    return undefined;
  const named = groupBy(read, ({ groups, title }) => nameOfTest({ names: [...groups, title] }));
  const listed = prepared.tests.map((name) => named.get(name)?.shift());
  const found = tests.map(({ action }) => (action.kind === "test" ? listed[action.index] : undefined));
  return found.every((own) => own?.assertions.every(({ call }) => isReached(call, program)))
    ? found.map((own, at) => own!.assertions.map((assertion) => caseOf(assertion, tests[at]!)))
    : undefined;
}
