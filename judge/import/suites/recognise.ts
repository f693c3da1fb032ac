// Whether a file holds tests.
import path from "node:path";
import { type CodeFile, parseCode, tryToRead, withoutSyntaxErrors } from "./parse.ts";
import { hasTests } from "./registrations.ts";

const CODE_FILE = /\.[cm]?[jt]sx?$/i;
/** In a name without its extension. */
const TEST_WORD = /(^|[._-])(tests?|specs?|test-d|test-cases)$|(?<=[a-z\d])(Spec|Test)s?$|^test[._-]/;
const MAY_TEST = /(?<![.\w$])[fx]?(it|test|specify)[\s.(]|expect|assert/i;
const SURELY_REGISTERS =
  /^[ \t]*[fx]?(describe|it|test)(\.\w+)*\s*\(\s*(["'`]).*\3\s*,\s*(async|function|\()/m;
const ASSERTS_TYPE =
  /\b(Expect(True|False)?|Assert\w*)\s*<|\b(expectTypeOf|assertType|typeAssert|expect(Not)?(Type|Assignable))\s*[<(]/;

export const stemOf = (file: string): string =>
  path.basename(file).replace(/(\.d)?\.[cm]?[jt]sx?$|\.json$/i, "");

/** `stack` for `stack.test.ts` and `stackSpec.js`. It is empty for `test.js`. */
export const subjectOf = (file: string): string => stemOf(file).replace(TEST_WORD, "");

export const isNamedAsTest = (file: string): boolean => TEST_WORD.test(stemOf(file));

/** A file about types needs no assertion if its name says what it is: its statements must then compile. */
export function testsTypes({ file, text, facts }: CodeFile): boolean {
  if (!facts.types) return false;
  if (facts.types.assertions.some(({ start, end }) => ASSERTS_TYPE.test(text.slice(start, end)))) return true;
  const expectsErrors = facts.types.assertions.some(({ directive }) => directive);
  return isNamedAsTest(file) || (expectsErrors && /^\W*(test|spec)/i.test(path.basename(path.dirname(file))));
}

/** The parsed file, if it has tests. One whose tests stand in a helper is known by its name. */
export function asTestFile(file: string, text: string): CodeFile | undefined {
  if (!CODE_FILE.test(file)) return undefined;
  const isNamedSo = /\.(test|spec)$/i.test(stemOf(file));
  if (isNamedSo || SURELY_REGISTERS.test(text)) {
    const code = withoutSyntaxErrors(parseCode(file, text));
    if (isNamedSo || hasTests(code.tree)) return code;
  }
  const code = isNamedAsTest(file) || MAY_TEST.test(text) ? tryToRead(file) : undefined;
  if (!code || code.facts.rejections.length > 0) return undefined;
  const delegates = isNamedAsTest(file) && code.facts.imports.length > 0;
  return hasTests(code.tree) || testsTypes(code) || delegates ? code : undefined;
}
