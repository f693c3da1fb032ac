import vm from "node:vm";
import type { ArgumentWatch } from "./argument-watch.ts";
import { host, isObject } from "./host.ts";
import type { Scope } from "./scope.ts";
import { Missing } from "./thrown.ts";

const { compileFunction } = vm;

interface Snippet {
  body: string;
  declares: string[];
  namespace: string;
}

function watched(value: unknown, watch: ArgumentWatch | undefined): unknown {
  if (!watch || typeof value !== "function") return value;
  const apply = (target: Function, holder: unknown, values: unknown[]): unknown => {
    const compare = watch.remember(Array.from(values));
    const result: unknown = Reflect.apply(target, holder, values);
    if (isObject(result) && typeof result.then === "function") result.then(compare, () => {});
    else compare();
    return result;
  };
  return new Proxy(value, { apply });
}

/** Runs a case that is written in JavaScript. What it declares stays for the context's later cases. */
export function runSnippet(
  { body, declares, namespace }: Snippet,
  scope: Scope,
  watch?: ArgumentWatch,
): Promise<unknown> {
  const declared = (name: string): unknown => {
    const found = scope.findDeclared(name);
    if (!found) throw new Missing(scope.absence(name));
    return watched(found.value, watch);
  };
  const submission = new Proxy(
    {},
    { get: (_, name) => (typeof name === "string" ? declared(name) : undefined) },
  );
  const isNamespace = (name: string): boolean => name === namespace || name === "submission";
  const names = new Proxy(scope.variables, {
    has: (_, name) =>
      typeof name === "string" && name !== "$keep" && (!(name in host) || scope.find(name) !== undefined),
    get: (variables, name) => {
      if (typeof name !== "string") return undefined;
      if (name in variables) return variables[name];
      if (isNamespace(name) && (name === "submission" || !scope.findDeclared(name))) return submission;
      return name === "require" && !scope.findDeclared(name) ? require : declared(name);
    },
  });
  const accessors = declares.map(
    (name) => `get ${name}() { return ${name}; }, set ${name}($value) { ${name} = $value; }`,
  );
  const keep = (holder: object): unknown =>
    Object.defineProperties(scope.variables, Object.getOwnPropertyDescriptors(holder));
  const code = `with ($names) return (async () => { $keep({${accessors}});${body}\n})();`;
  return compileFunction(code, ["$names", "$keep"], { filename: "testplan" })(names, keep);
}
