// Reads the `tests.js` of Dodona's older JavaScript judge, without running it.
import { tooDeepAt } from "../../analysis/nesting.ts";
import { type Node, parse } from "../../analysis/syntax.ts";
import { InputError } from "../../files/input-error.ts";
import { positionsIn } from "../../files/positions.ts";
import { MAX_CASES, TOO_MANY_CASES } from "../../plan/size.ts";
import { holds } from "../../value/value.ts";
import { TOO_DEEP, argumentsOf, parseCase, usesOf, valueOfLiteral } from "../code.ts";
import type { DraftPlan, DraftCase, DraftContext } from "../draft.ts";
import { caseCounter, withinTime } from "../limits.ts";
import { Constants } from "./constants.ts";

const MAX_CHARACTERS = 4_000_000;
const MUST_RUN = "the file would have to run to know";

type Expected = Pick<DraftCase, "return" | "exception" | "check">;

/** A text is the reason why it cannot be carried over. */
function exceptionIn(line: string): Expected | string {
  const [, name, message = ""] = /^([\w$]+)(?:: (.*))?$/.exec(line) ?? [];
  if (name === undefined || (!message && !name.endsWith("Error")))
    return "the exception has no class, as in exception:Error: message";
  return { exception: { message, types: { typescript: name } } };
}

class Reader {
  // Dodona refuses any output that a test does not expect, and takes an instance for an object with its fields.
  private readonly draft: DraftPlan = { config: { strictOutput: true }, tabs: [], leftOut: [], warnings: [] };
  private readonly constants: Constants;
  private readonly positionOf: ReturnType<typeof positionsIn>;
  private context: DraftContext | undefined;
  private switchesByItself = true;
  private isNewTab = false;
  /** The line of a test in this context whose effects are lost. */
  private lostAt: number | undefined;
  private count = 0;
  private readonly countCases = caseCounter();

  constructor(
    private readonly file: string,
    private readonly source: string,
  ) {
    this.constants = new Constants(source);
    this.positionOf = positionsIn(source);
  }

  read(statements: Node[]): DraftPlan {
    for (const node of statements) if (node.type === "FunctionDeclaration") this.constants.declare(node);
    for (const node of statements) {
      const call = node.type === "ExpressionStatement" ? node.expression : undefined;
      const [test, config] = ["test", "config"].map((method) => argumentsOf(call, "judge", method));
      if (test) this.test(node, test);
      else if (config) this.config(node, config);
      else if (usesOf(node).names.has("judge")) {
        this.constants.forget(node);
        this.lostAt ??= this.leaveOut(node, `${MUST_RUN} which tests this makes`);
      } else if (node.type === "VariableDeclaration") this.constants.declare(node);
      else if (node.type !== "FunctionDeclaration") this.constants.forget(node);
    }
    return this.draft;
  }

  private leaveOut(node: Node, reason: string): number {
    const { line } = this.positionOf(node.start);
    const written = this.source.slice(node.start, node.end).split("\n");
    this.draft.leftOut.push({ place: { file: this.file, line }, reason, written });
    return line;
  }

  private valueOf(node: Node | undefined): unknown {
    const value = node && valueOfLiteral(this.constants.literalOf(node) ?? "null");
    return value && "value" in value ? value.value : undefined;
  }

  private switchContext(): void {
    this.context = this.lostAt = undefined;
  }

  private config(node: Node, given: Node[]): void {
    const [name, value] = given.map((own) => this.valueOf(own));
    if (name === "switch-context") this.switchContext();
    else if (name === "auto-switch-context" && typeof value === "boolean") this.switchesByItself = value;
    else if (name === "switch-tab" && typeof value === "string") {
      // Of two switches in a row, Dodona takes the first.
      if (!this.isNewTab) this.draft.tabs.push({ name: value, contexts: [] });
      this.isNewTab = true;
      this.switchContext();
    } else if (typeof name !== "string" || /^(auto-switch-context|switch-tab)$/.test(name))
      this.lostAt ??= this.leaveOut(node, `${MUST_RUN} this setting`);
  }

  private expected([shown, comparison, ...further]: Node[]): Expected | string {
    const literal = shown ? this.constants.literalOf(shown) : "undefined";
    if (literal === undefined) return `${MUST_RUN} the expected value`;
    const value = valueOfLiteral(literal)!;
    const thrown = value.kind === "string" ? /^exception:([^]*)/.exec(value.value)?.[1] : undefined;
    if (comparison && !/^(undefined|null)$/.test(this.constants.literalOf(comparison) ?? "")) {
      if (thrown !== undefined) return "a function compares the exception";
      // Dodona hands the comparison the further arguments one by one.
      const literals = further.map((own) => this.constants.literalOf(own));
      const check = literals.includes(undefined)
        ? undefined
        : this.constants.checkOf(comparison, literal, literals as string[]);
      return check ? { check } : "its comparison needs more than this file's own functions and values";
    }
    if (thrown !== undefined) return exceptionIn(thrown);
    if (holds(value, (part) => part.kind === "dict")) this.draft.config!.looseObjects = true;
    // Dodona takes null for undefined, and so does an expression without a result.
    return value.kind === "none" ? {} : { return: literal };
  }

  private test(node: Node, [given, ...rest]: Node[]): void {
    const { line, column } = this.positionOf(node.start);
    if (++this.count > MAX_CASES) throw new InputError({ file: this.file, line, column }, TOO_MANY_CASES);
    if (this.switchesByItself) this.switchContext();
    this.isNewTab = false;
    if (this.lostAt)
      return void this.leaveOut(node, `it may depend on line ${this.lostAt}, which is left out`);
    const written = this.valueOf(given);
    const code = typeof written === "string" ? written.trim().replace(/;$/, "") : undefined;
    const parsed = code === undefined ? undefined : parseCase(code);
    const last = parsed?.tree.body.at(-1);
    if (!last || parsed!.errors.length > 0) {
      const fault = parsed
        ? `its code is no TypeScript: ${parsed.errors[0]?.message ?? "it is empty"}`
        : TOO_DEEP;
      this.lostAt = this.leaveOut(node, code === undefined ? `${MUST_RUN} its code` : fault);
      return;
    }
    const expected = this.expected(rest);
    const givesValue = last.type === "ExpressionStatement";
    if (typeof expected !== "string" && (givesValue || !(expected.return ?? expected.check)))
      return this.add({ line, [givesValue ? "expression" : "statement"]: code, ...expected });
    this.leaveOut(node, typeof expected === "string" ? expected : "its code does not end in an expression");
    // Later tests may need what the code does.
    if (String(this.valueOf(rest[0])).startsWith("exception:")) this.lostAt = line;
    else this.add({ line, statement: code });
  }

  private add(testCase: DraftCase): void {
    this.countCases([testCase], { file: this.file, line: testCase.line, column: 1 });
    if (this.draft.tabs.length === 0) this.draft.tabs.push({ name: "Tests", contexts: [] });
    if (!this.context) this.draft.tabs.at(-1)!.contexts.push((this.context = { cases: [] }));
    this.context.cases.push(testCase);
  }
}

export function readDodonaTests(file: string, text: string): DraftPlan {
  const refuse = (offset: number, cause: string): never => {
    throw new InputError({ file, ...positionsIn(text)(offset) }, cause);
  };
  if (text.length > MAX_CHARACTERS) refuse(0, `a tests.js has at most ${MAX_CHARACTERS} characters`);
  const tooDeep = tooDeepAt(text);
  if (tooDeep !== undefined) refuse(tooDeep, TOO_DEEP);
  const {
    tree,
    errors: [error],
  } = parse("tests.cjs", text);
  if (error) refuse(error.labels[0]?.start ?? 0, error.message);
  const draft = withinTime(file, () => new Reader(file, text).read(tree.body));
  const hasTest = ({ cases }: DraftContext): boolean => cases.some((own) => own.expression ?? own.exception);
  const tabs = draft.tabs.map((tab) => ({ ...tab, contexts: tab.contexts.filter(hasTest) }));
  return { ...draft, tabs: tabs.filter(({ contexts }) => contexts.length > 0) };
}
