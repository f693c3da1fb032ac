// The classic mistakes in a React component, which show in its text.
import { type NodePath, collectPaths, enclosing, lookUp } from "../../analysis/scopes.ts";
import { type FunctionNode, type Node, isFunction, parse, unwrapped, visit } from "../../analysis/syntax.ts";
import type { Module } from "../../compile/program.ts";
import { positionsIn } from "../../files/positions.ts";
import type { Finding } from "../finding.ts";
import { methodCall, writtenBy } from "../nodes.ts";
import { type Told, family, firstFound } from "../rule.ts";

const IN_PLACE = ["push", "pop", "shift", "unshift", "splice", "sort", "reverse", "add", "delete", "set"];

/** Its finder gets each node of a file with JSX, the setter of each state, and a way to read a node's text. */
const componentRule = family<
  [site: NodePath, states: Map<string, string>, source: (node: Node) => string],
  [at: Node, told: Told] | undefined
>();

/** Each value of `useState`, with its setter. */
function statesIn(nodes: Node[]): Map<string, string> {
  return new Map(
    nodes.flatMap((node): [string, string][] => {
      if (
        node.type !== "VariableDeclarator" ||
        node.id.type !== "ArrayPattern" ||
        node.init?.type !== "CallExpression"
      )
        return [];
      const { callee } = node.init;
      const isState =
        callee.type === "Identifier"
          ? callee.name === "useState"
          : methodCall(node.init, "useState") !== undefined;
      const [value, setter] = node.id.elements;
      return isState && value?.type === "Identifier" && setter?.type === "Identifier"
        ? [[value.name, setter.name]]
        : [];
    }),
  );
}

function returnsSomething({ body }: FunctionNode, setters: string[]): boolean {
  if (body?.type !== "BlockStatement")
    return !(
      body?.type === "CallExpression" &&
      body.callee.type === "Identifier" &&
      setters.includes(body.callee.name)
    );
  let found = false;
  visit(body, (node) => void (found ||= node.type === "ReturnStatement" && node.argument !== null));
  return found;
}

export const handlerCalled = componentRule({
  code: "handler-called",
  title: {
    en: "A handler called where it should be passed",
    nl: "Een handler opgeroepen in plaats van doorgegeven",
  },
  messages: {
    inComponent: {
      en: "`$1` runs while the component is drawn, and not at the event. Pass a function: `$2={() => $1}`.",
      nl: "`$1` loopt terwijl de component getekend wordt, en niet bij het event. Geef een functie door: `$2={() => $1}`.",
    },
    inPage: {
      en: "The handler for $1 is `undefined` here. If you call a function on this line, it runs at once and not at the event. Pass it without `()`, or wrap the call in `() => …`.",
      nl: "De handler voor $1 is hier `undefined`. Roep je op deze regel een functie op, dan loopt ze meteen en niet bij het event. Geef ze door zonder `()`, of zet de oproep in `() => …`.",
    },
  },
  find(say, site, states, source) {
    const { node } = site;
    if (
      node.type !== "JSXAttribute" ||
      !/^on[A-Z]/.test(source(node.name)) ||
      node.value?.type !== "JSXExpressionContainer"
    )
      return undefined;
    const call = node.value.expression;
    if (call.type !== "CallExpression" || call.callee.type !== "Identifier") return undefined;
    const setters = [...states.values()];
    const origin = lookUp(call.callee.name, site)?.origin;
    if (!setters.includes(call.callee.name) && !(isFunction(origin) && !returnsSomething(origin, setters)))
      return undefined;
    return [call, say.inComponent(source(call), source(node.name))];
  },
});

export const COMPONENT_MISTAKES = [
  handlerCalled,
  componentRule({
    code: "state-in-place",
    title: { en: "State that is changed in place", nl: "State die ter plaatse gewijzigd wordt" },
    messages: {
      en: "This changes `$1` itself, so React sees nothing new and draws nothing. Give `$2` a changed copy.",
      nl: "Dit verandert `$1` zelf, dus React ziet niets nieuws en tekent niets. Geef `$2` een aangepaste kopie.",
    },
    /** It counts where the same function gives React no new value. */
    find(say, site, states) {
      const { node } = site;
      const written = writtenBy(node);
      let root =
        methodCall(node, ...IN_PLACE)?.owner ?? (written?.type === "MemberExpression" ? written : undefined);
      while (root?.type === "MemberExpression") root = unwrapped(root.object);
      const stateOf = (own: Node | undefined): string | undefined => {
        if (own?.type !== "Identifier") return undefined;
        const { origin, keys } = lookUp(own.name, site) ?? {};
        if (origin?.type === "Identifier" && keys!.length === 0)
          return states.has(origin.name) ? origin.name : undefined;
        return origin === undefined && states.has(own.name) ? own.name : undefined;
      };
      const [state, handler] = [stateOf(root), enclosing(site, isFunction)];
      if (state === undefined || !handler) return undefined;
      const setter = states.get(state)!;
      let [getsNew, isComponent] = [false, false];
      visit(handler, (own) => {
        if (own.type === "CallExpression" && own.callee.type === "Identifier" && own.callee.name === setter)
          getsNew ||= stateOf(own.arguments[0]) !== state && !own.arguments.includes(node as never);
        isComponent ||=
          own.type === "ArrayPattern" &&
          own.elements.some((part) => part?.type === "Identifier" && part.name === setter);
      });
      return getsNew || isComponent ? undefined : [node, say(state, setter)];
    },
  }),
];

export function componentCauses({ name, text }: Module): Finding[] {
  const sites = new Map<Node, NodePath>();
  collectPaths(parse(name, text).tree, name, sites);
  const states = statesIn([...sites.keys()]);
  const source = ({ start, end }: Node): string => text.slice(start, end);
  return [...sites.values()].flatMap((site) => {
    const found = firstFound(COMPONENT_MISTAKES, site, states, source);
    return found ? { place: { file: name, ...positionsIn(text)(found[0].start) }, ...found[1] } : [];
  });
}
