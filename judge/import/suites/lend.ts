// Hands a value that the reader knows to running code.
import type { Node } from "../../analysis/syntax.ts";
import { type Code, type Use, js } from "./code.ts";
import { helper } from "./helpers.ts";
import { primitiveText } from "./literal.ts";
import { Obstacle, REASONS } from "./obstacle.ts";
import type { Reading } from "./reading.ts";
import { Api, Closure, Live, Module, Pattern, isObject, objectsIn } from "./values.ts";

export type Position = Omit<Use, "of">;
/** Gives the code of a function of the test file. */
export type FunctionCopier = (reading: Reading, closure: Closure) => Code;

function apiCode(reading: Reading, { name, path }: Api, node: Node): Code {
  if (/^mocks\.(fn|spyOn|mocked|(clear|reset|restore)AllMocks)$/.test(name))
    return js`${helper(reading, "mocks")}.${path[1]!}`;
  if (/^mock\.(fn|method|getter|setter|reset|restoreAll)$/.test(name))
    return [`require("node:test").${name}`];
  if (/^mocks?\.(module|\w*[mM]ock(Module)?|unstable_mockModule|hoisted|\w+(Actual|Modules\w*))$/.test(name))
    throw new Obstacle(node, REASONS.mockedModule);
  if (/^mocks?\..*(timer|SystemTime|Ticks)/i.test(name)) throw new Obstacle(node, REASONS.fakeTimers);
  if (/^(it|describe)\b/.test(name))
    throw new Obstacle(node, "which tests there are depends on code that must run first");
  throw new Obstacle(node, REASONS.unknown(reading.text.slice(node.start, node.end).split(/[(\n]/)[0]!));
}

export function lend(
  reading: Reading,
  value: unknown,
  { node, copyFunction, ...position }: Position & { node: Node; copyFunction: FunctionCopier },
): Code {
  if (!isObject(value)) {
    const literal = primitiveText(value);
    const text = reading.shorthands.get(literal) ?? literal;
    return [position.isOperand && text.startsWith("-") ? `(${text})` : text];
  }
  if (value instanceof Api) return apiCode(reading, value, node);
  const live = value instanceof Module ? value.whole(value.localName) : value;
  if (live instanceof Live) {
    const isBare = live.code.length === 1;
    const code = live.code.map((part) => {
      if (typeof part === "string") return part;
      const isDeferred = part.isDeferred || position.isDeferred;
      return { ...part, isDeferred, isOperand: isBare ? position.isOperand : part.isOperand };
    });
    return live.isLoose && position.isOperand ? js`(${code})` : code;
  }
  for (const part of objectsIn(value)) {
    if (part instanceof Live || reading.lent.has(part)) continue;
    if (part instanceof Pattern || part instanceof Api || part instanceof Module)
      throw new Obstacle(node, "it keeps a module or a part of the test framework in a value");
    reading.lent.add(part);
    reading.journal.note(() => reading.lent.delete(part));
    if (part instanceof Closure) reading.sources.set(part, copyFunction(reading, part));
  }
  return [{ of: value, ...position }];
}
