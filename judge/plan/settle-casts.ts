import { type CastRules, castOf, typeNameCalled, withCasts } from "../python/cast-calls.ts";
import { cast as castValue } from "../python/casts.ts";
import { equal } from "../value/equal.ts";
import { type Call, type Expression, type Statement, isBuiltIn, partsOf } from "../value/expression.ts";
import { fromWire, toWire } from "../value/wire.ts";
import { type Case, type Plan, casesOf, generatorsOf } from "./plan.ts";

function typeCallsIn({ target, value }: Statement): Call[] {
  const parts = [...(target ? partsOf(target) : []), ...partsOf(value)];
  return parts.filter((part): part is Call => typeNameCalled(part) !== undefined);
}

/** Whether the call makes sense as a cast. One that is the whole case must give just what the case expects. */
function fitsCase(
  call: Call,
  cast: Expression | undefined,
  { target, value }: Statement,
  { expected, config }: Case,
): boolean {
  if (!cast || target || call !== value) return cast !== undefined;
  if (!expected.return || expected.return.hasNoExample || expected.stdout?.text) return false;
  const result = cast.kind === "literal" ? fromWire(toWire(cast.literal)) : undefined;
  return result === undefined || equal(expected.return.value, result, config);
}

function canBeCast(call: Call, statement: Statement, testCase: Case): boolean {
  const cast = castOf(call, { askedFor: new Set(), dictionaries: testCase.config.dictionaries });
  return fitsCase(call, cast, statement, testCase);
}

/** Whether one of Python's own functions serves as a cast here, as in `set([1])` or `float('inf')`. */
export function isConversion(call: Call, statement: Statement, testCase: Case): boolean {
  const { callee, positional, named } = call;
  const [argument] = positional;
  if (callee.kind !== "name" || !isBuiltIn(callee.name) || positional.length > 1 || named.length > 0)
    return false;
  if (argument && argument.kind !== "literal") return false;
  const literal = castValue(callee.name, argument?.literal);
  return fitsCase(call, literal && { kind: "literal", literal }, statement, testCase);
}

export function castWarning(type: string): string {
  return `${type}(...) is read as a cast, so this case passes without a function ${type}. If the student must write one, call it as submission.${type}(...)`;
}

/**
 * `text("a")` is one of TESTed's casts, unless the exercise asks for a function `text`. One call that
 * makes no sense as a cast shows that it does, and then no call of that name earns marks as a cast.
 */
export function settleCasts(plan: Plan): void {
  const uses = casesOf(plan).flatMap((testCase) => {
    const { action } = testCase;
    const calls = action.kind === "python" ? typeCallsIn(action.statement) : [];
    return action.kind === "python" && calls.length > 0 ? [{ testCase, action, calls }] : [];
  });
  const askedFor = new Set(generatorsOf(plan).map((generator) => generator.function));
  for (const { testCase, action, calls } of uses)
    for (const call of calls)
      if (!canBeCast(call, action.statement, testCase)) askedFor.add(typeNameCalled(call)!);

  for (const { testCase, action } of uses) {
    const rules: CastRules = { askedFor, dictionaries: testCase.config.dictionaries };
    const { target, value } = action.statement;
    action.statement = { target: target && withCasts(target, rules), value: withCasts(value, rules) };
    const type = target ? undefined : typeNameCalled(value);
    if (type === undefined || askedFor.has(type)) continue;
    plan.warnings.push({ place: testCase.place, text: castWarning(type) });
  }
}
