// Finds the suites, hooks and tests of a file, as the framework does before it runs any of them.
import { type Node, declaredNames, visit } from "../../analysis/syntax.ts";
import { readAssertion } from "./assertions/assertion.ts";
import { type Chain, usesFramework } from "./chain.ts";
import { attempt } from "./constants/attempt.ts";
import { parametersOf } from "./constants/statements.ts";
import { Obstacle, REASONS } from "./obstacle.ts";
import type { Reading } from "./reading.ts";
import { Scope } from "./scope.ts";
import { titleOf } from "./titles.ts";
import { Api, Closure, Live, isObject, isOpaque, isRecord } from "./values.ts";
import { Walker } from "./walker.ts";

export type Hook = "beforeAll" | "beforeEach" | "afterEach" | "afterAll";

interface Entry {
  node: Node;
  title: string;
  parent?: Suite;
  isOnly: boolean;
  seconds?: number;
  obstacle?: Obstacle;
}

export interface Test extends Entry {
  body?: Closure;
  /** What `each` passes. */
  row: unknown[];
}

export interface Suite extends Entry {
  hooks: Record<Hook, Closure[]>;
  children: (Suite | Test)[];
}

/** Thrown by `t.skip()` inside a test. */
export const SKIPPED = Symbol("skipped");
const IGNORED = /^(context\.diagnostic|mocks\.(setTimeout|setConfig|useRealTimers|retryTimes))$/;
const MODIFIERS = /^(only|concurrent|sequential|each|for|skipIf|runIf)$/;

const emptySuite = (entry: Entry): Suite => ({
  ...entry,
  hooks: { beforeAll: [], beforeEach: [], afterEach: [], afterAll: [] },
  children: [],
});

/** node:test lets a test hold others, as `t.test(…)`. */
function hasSubtests(body: Closure): boolean {
  const [context] = parametersOf(body);
  let isFound = false;
  visit(body.node, (node) => {
    if (
      node.type !== "MemberExpression" ||
      node.object.type !== "Identifier" ||
      node.property.type !== "Identifier"
    )
      return;
    isFound ||=
      context?.type === "Identifier" && node.object.name === context.name && node.property.name === "test";
  });
  return isFound;
}

export class Collector {
  readonly walker: Walker;
  readonly root: Suite;
  private suite: Suite;

  constructor(
    private readonly reading: Reading,
    tree: Node & { body: Node[] },
    private readonly countTest: (node: Node) => void,
  ) {
    this.walker = new Walker(reading, (chain, scope) => this.handle(chain, scope));
    reading.suite = this.suite = this.root = emptySuite({ node: tree, title: "", isOnly: false });
    this.walker.block(tree.body, new Scope(), this.onObstacle);
  }

  /** A declaration that cannot be carried over costs only the tests that use it. */
  private readonly onObstacle = (obstacle: Obstacle, node: Node, scope: Scope): void => {
    const names = declaredNames(node);
    for (const name of names) {
      if (!scope.bindings.has(name)) this.reading.declare(scope, name);
      scope.bindings.get(name)!.obstacle = obstacle;
    }
    if (names.length > 0 && obstacle.message !== REASONS.mockedModule) return;
    const makesTests =
      usesFramework(node, scope) &&
      /\b(x?it|x?test|x?describe)\b[.(]/.test(this.reading.text.slice(node.start, node.end));
    if (makesTests) this.add({ node, title: "", parent: this.suite, isOnly: false, row: [], obstacle });
    else (obstacle.message === REASONS.mockedModule ? this.root : this.suite).obstacle ??= obstacle;
  };

  private add(child: Suite | Test): void {
    this.countTest(child.node);
    this.reading.journal.push(this.suite.children, child);
  }

  private handle(chain: Chain, scope: Scope): boolean {
    const { reading, walker } = this;
    const { node, api, given } = chain;
    if (
      /^context\.(skip|todo)$/.test(api.name) &&
      (reading.dialect === "node" || given.length === 0) &&
      reading.run > 0
    )
      throw SKIPPED;
    const isTidying = /^mocks\.(clear|reset|restore)AllMocks$/.test(api.name);
    if (IGNORED.test(api.name) || (isTidying && !reading.helpers.has("mocks"))) return true;
    if (/^(expectTypeOf|assertType)$/.test(api.name))
      throw new Obstacle(node, "it tests a type. Write that as a case with `type` and `is`");
    const isHook = /^(before|after)(All|Each)$/.test(api.name);
    if (!isHook && !/^(it|describe)\b/.test(api.name)) return readAssertion(walker, chain, scope);
    if (reading.run > 0) throw new Obstacle(node, "it makes a test or a hook inside a test");
    if (!isHook) this.register(chain, scope);
    else {
      const hook = walker.captureAll(given, scope).find((own) => own instanceof Closure);
      if (!hook) throw new Obstacle(node, `the function of ${api.name} is not written in the test file`);
      reading.journal.push(this.suite.hooks[api.name as Hook], hook);
    }
    return true;
  }

  private rowsOf(node: Node, [table, ...cells]: Node[], scope: Scope, isSpread: boolean): unknown[][] {
    if (!table) throw new Obstacle(node, "it has no table");
    if (table.type === "TemplateLiteral" && cells.length === 0) {
      const headings = table.quasis[0]!.value.raw.split("|").map((heading) => heading.trim());
      const values = this.walker.captureAll(table.expressions, scope);
      return Array.from({ length: Math.floor(values.length / headings.length) }, (_, row) => [
        Object.fromEntries(
          headings.map((heading, column) => [heading, values[row * headings.length + column]]),
        ),
      ]);
    }
    const value = this.walker.capture(table, scope);
    const rows = attempt(this.reading, (evaluator) => {
      const items = evaluator.itemsOf(value);
      return isSpread && items.every(Array.isArray)
        ? items.map((row) => evaluator.itemsOf(row))
        : items.map((row) => [row]);
    });
    if (!rows) throw new Obstacle(table, "its table exists only once code has run. Write the rows out");
    return rows.value;
  }

  private register({ node, api, given, links }: Chain, scope: Scope): void {
    const { walker } = this;
    const [kind, ...words] = [...api.path, ...links.map(({ name }) => name).filter(Boolean)];
    if (words.includes("skip") || words.includes("todo")) return;
    const calls = [{ name: api.path.at(-1)!, given }, ...links].filter((link) => link.given);
    let rows: unknown[][] | undefined;
    for (const call of calls.slice(0, -1)) {
      if (call.name === "each" || call.name === "for")
        rows = this.rowsOf(node, call.given!, scope, call.name === "each");
      else {
        const [condition] = walker.captureAll(call.given!, scope);
        if (isOpaque(condition)) throw new Obstacle(node, "whether it runs depends on the machine");
        if (Boolean(condition) === (call.name === "skipIf")) return;
      }
    }
    const values = walker.captureAll(calls.at(-1)!.given!, scope);
    const options = values.find(isRecord) ?? {};
    if (options.skip || options.todo) return;
    const body = values.findLast((own) => own instanceof Closure);
    if (!body && !values.slice(1).some(isOpaque)) return;
    const stray = [...words, ...(options.fails ? ["fails"] : [])].find((word) => !MODIFIERS.test(word));
    const reason = stray
      ? REASONS.unknown(`${kind}.${stray}`)
      : body
        ? undefined
        : "its function is not written in the test file";
    const [name] = values;
    const { start, end } = calls.at(-1)!.given![0]!;
    const written =
      name instanceof Live ? this.reading.text.slice(start, end).replace(/^`(.*)`$/s, "$1") : "";
    const title = isObject(name) ? written : String(name);
    const timeout = options.timeout ?? values.slice(1).find((own) => typeof own === "number");
    for (const [index, row] of (rows ?? [[]]).entries()) {
      const entry: Entry = {
        node,
        title: rows ? titleOf(title, row, index) : title,
        parent: this.suite,
        // node:test heeds `only` just when a flag tells it to.
        isOnly: this.reading.dialect !== "node" && (words.includes("only") || options.only === true),
        seconds: typeof timeout === "number" ? timeout / 1000 : this.suite.seconds,
        obstacle: reason ? new Obstacle(node, reason) : undefined,
      };
      if (body && (kind === "describe" || hasSubtests(body)))
        this.enter(emptySuite(entry), body, rows ? row : [new Api(["context"])]);
      else this.add({ ...entry, body, row });
    }
  }

  private enter(suite: Suite, body: Closure, row: unknown[]): void {
    const outer = this.suite;
    this.add(suite);
    this.reading.suite = this.suite = suite;
    try {
      this.walker.call(body, row, this.onObstacle);
    } finally {
      this.reading.suite = this.suite = outer;
    }
  }
}
