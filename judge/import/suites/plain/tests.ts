// Reads the tests of a file that holds nothing but constants, tables and assertions on calls.
import type { Node } from "../../../analysis/syntax.ts";
import { InputError } from "../../../files/input-error.ts";
import { MAX_CASES, TOO_MANY_CASES } from "../../../plan/size.ts";
import { type Framework, RUNNER_MODULES, globalsOf } from "../../../value/frameworks.ts";
import type { Value } from "../../../value/value.ts";
import { isBuiltIn } from "../../code.ts";
import { toTypeScript } from "../../typescript-text.ts";
import type { CodeFile } from "../parse.ts";
import { type Registration, countedTests, registrationOf } from "../registrations.ts";
import { bindingOf, freeNames } from "../student-names.ts";
import { type PlainAssertion, assertionOf } from "./assertions.ts";
import {
  type Meaning,
  NotPlain,
  type PlainCall,
  type PlainScope,
  bind,
  callOf,
  fieldOf,
  literalOf,
} from "./scope.ts";

interface TestedModuleUse {
  test: CodeFile;
  /** By which it imports the student's module. */
  specifiers: string[];
  /** The default export may go by the name that the tests give it. That is for a caller who has the student's code. */
  takesWhole?: boolean;
}

export interface PlainTest {
  /** Those of its `describe`s. */
  groups: string[];
  title: string;
  assertions: PlainAssertion[];
}

/** In characters read and names copied. Tables within tables multiply, while a suite stays as short as its file. */
const MAX_WORK = 2_000_000;

const framework = (path: string): Meaning => ({ kind: "framework", path });

function libraryOf(specifier: string): string | undefined {
  if (RUNNER_MODULES.has(specifier)) return "runner";
  return /^(chai|(node:)?assert(\/strict)?)$/.test(specifier)
    ? specifier.replace("node:", "").replace("/", ".")
    : undefined;
}

/** Fills in `%s` and `$name`, as `each` does. */
function titleOfRow(title: string, row: Value[]): string {
  const shown = (value: Value): string => (value.kind === "string" ? value.value : toTypeScript(value));
  const rest = [...row];
  return title.replace(/%[sdifjop]|\$(\w+)/g, (written, name?: string) => {
    const value = name === undefined ? rest.shift() : fieldOf(row[0], name);
    return value ? shown(value) : written;
  });
}

const statementsOf = (body: Node): Node[] => (body.type === "BlockStatement" ? body.body : [body]);
const expressionOf = (node: Node): Node => (node.type === "ExpressionStatement" ? node.expression : node);
const isDirective = (node: Node): boolean => "directive" in node && Boolean(node.directive);

class TestReader {
  readonly tests: PlainTest[] = [];
  private work = 0;
  private readonly counted: ReturnType<typeof countedTests>;

  constructor(
    private readonly tested: TestedModuleUse,
    private readonly framework: Framework,
  ) {
    this.counted = countedTests(tested.test.tree);
  }

  /** Tests run once all is declared, so they also see the constants below them. */
  readGroup(statements: Node[], scope: PlainScope, groups: string[]): void {
    const registrations: Registration[] = [];
    for (const statement of statements.filter((own) => !isDirective(own))) {
      const registration = registrationOf(expressionOf(statement));
      if (registration) registrations.push(registration);
      else if (statement.type !== "VariableDeclaration") this.readImport(statement, scope);
      else for (const own of statement.declarations) this.declare(own, scope);
    }
    for (const registration of registrations) this.register(registration, scope, groups);
  }

  private readImport(node: Node, scope: PlainScope): void {
    const binding = bindingOf(node);
    if (!binding?.names.length) throw new NotPlain(node);
    const library = libraryOf(binding.specifier);
    for (const { local, exported } of binding.names) {
      const isWhole = exported === "*" || exported === "default";
      if (library) scope.set(local, framework(isWhole ? library : `${library}.${exported}`));
      else if (!this.tested.specifiers.includes(binding.specifier)) throw new NotPlain(node);
      else if (isWhole && this.tested.takesWhole) scope.set(local, { kind: "student", name: local, isWhole });
      else if (isWhole) throw new NotPlain(node, "a student may give this export any name");
      else if (exported !== local || isBuiltIn(exported)) throw new NotPlain(node);
      else scope.set(local, { kind: "student", name: exported });
    }
  }

  private declare(node: Extract<Node, { type: "VariableDeclarator" }>, scope: PlainScope): void {
    const { id, init } = node;
    if (!init) throw new NotPlain(node);
    if (bindingOf(node)) return this.readImport(node, scope);
    const isMember = init.type === "MemberExpression" && !init.computed;
    const owner = isMember && init.object.type === "Identifier" ? scope.get(init.object.name) : undefined;
    if (isMember && owner?.kind === "framework" && id.type === "Identifier")
      scope.set(id.name, framework(`${owner.path}.${init.property.name}`));
    else bind(id, literalOf(init, scope), scope);
  }

  private rowsOf({ call, modifiers }: Registration, scope: PlainScope): Value[][] {
    if (!modifiers.includes("each")) return [[]];
    const [table] = call.callee.type === "CallExpression" ? call.callee.arguments : [];
    const rows = table && /jest|vitest/.test(this.framework) ? literalOf(table, scope) : undefined;
    if (rows?.kind !== "list" || rows.items.length === 0) throw new NotPlain(call);
    const lists = rows.items.flatMap((row) => (row.kind === "list" ? [row.items] : []));
    if (lists.length > 0 && lists.length < rows.items.length) throw new NotPlain(call);
    return lists.length > 0 ? lists : rows.items.map((row) => [row]);
  }

  private register(registration: Registration, outer: PlainScope, groups: string[]): void {
    const { call, body, isGroup, modifiers } = registration;
    if (!isGroup && (body ? !this.counted.has(call) : call.arguments.length === 1)) return;
    const isSimple = modifiers.every((word) => /^(skip|only|each)$/.test(word));
    if (!body?.body || body.generator || call.arguments.length !== 2 || !isSimple) throw new NotPlain(call);
    const written = literalOf(call.arguments[0]!, outer);
    if (written.kind !== "string") throw new NotPlain(call);
    for (const row of this.rowsOf(registration, outer)) {
      this.work += body.end - body.start + outer.size;
      if (this.work > MAX_WORK) throw new NotPlain(call, "its tables are too long to write out");
      const scope = new Map(outer);
      body.params.forEach((parameter, index) => bind(parameter, row[index], scope));
      const title = titleOfRow(written.value, row);
      if (isGroup) this.readGroup(statementsOf(body.body), scope, [...groups, title]);
      else this.tests.push({ groups, title, assertions: this.readBody(body.body, scope) });
      if (this.tests.length > MAX_CASES)
        throw new InputError({ file: this.tested.test.file }, TOO_MANY_CASES);
    }
  }

  /** A result may wait in a variable, if the next assertion is the one about it. */
  private readBody(body: Node, scope: PlainScope): PlainAssertion[] {
    const assertions: PlainAssertion[] = [];
    let waiting: PlainCall | undefined;
    for (const statement of statementsOf(body)) {
      if (statement.type === "VariableDeclaration") {
        for (const own of statement.declarations) {
          const call = own.init ? callOf(own.init, scope) : undefined;
          if (!call) this.declare(own, scope);
          else if (waiting || own.id.type !== "Identifier") throw new NotPlain(own);
          else scope.set(own.id.name, { kind: "result", call: (waiting = call) });
        }
        continue;
      }
      const assertion = assertionOf(expressionOf(statement), scope, this.framework);
      const isRepeated = assertions.some(({ call }) => call === assertion.call);
      if (isRepeated || (waiting && waiting !== assertion.call)) throw new NotPlain(statement);
      assertions.push(assertion);
      waiting = undefined;
    }
    if (waiting || assertions.length === 0) throw new NotPlain(body);
    return assertions;
  }
}

/** Throws `NotPlain` at the first thing that takes a suite. */
export function plainTests(tested: TestedModuleUse, name: Framework): PlainTest[] {
  const scope: PlainScope = new Map();
  for (const free of freeNames({ test: tested.test, helpers: new Map() }))
    scope.set(free, { kind: "student", name: free });
  if (globalsOf(name).includes("chai")) scope.set("chai", framework("chai"));
  scope.set("expect", framework(name === "mocha" ? "chai.expect" : "runner.expect"));
  const reader = new TestReader(tested, name);
  reader.readGroup(tested.test.tree.body, scope, []);
  return reader.tests;
}
