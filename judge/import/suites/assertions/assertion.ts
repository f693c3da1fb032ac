// Tells an assertion from other calls of the framework, and has it read.
import type { Node } from "../../../analysis/syntax.ts";
import { type Chain, chainOf } from "../chain.ts";
import { type Code, joined, js } from "../code.ts";
import { Obstacle } from "../obstacle.ts";
import type { Reading } from "../reading.ts";
import type { Scope } from "../scope.ts";
import { isRecord } from "../values.ts";
import type { Walker } from "../walker.ts";
import { readAssert } from "./assert.ts";
import { Claims } from "./claims.ts";
import { readExpect } from "./expect.ts";

const FAILS = /^(fail|(expect|assert(\.strict)?|chaiAssert)\.(fail|unreachable))$/;

function readerOf({ api: { name, path } }: Chain): ((claims: Claims, chain: Chain) => void) | undefined {
  if (FAILS.test(name))
    return (claims, { given }) => {
      const [message = "this line must not be reached"] = claims.values(given.slice(0, 1));
      claims.run(claims.derive("(() => { throw new Error($0); })()", [message]).code);
    };
  if (name === "expect" || name === "expect.soft") return readExpect;
  return path[0] === "assert" || path[0] === "chaiAssert" ? readAssert : undefined;
}

/** For an assertion that stands as a statement of its own. False if this call is none. */
export function readAssertion(walker: Walker, chain: Chain, scope: Scope): boolean {
  const { reading } = walker;
  const { node, api, given } = chain;
  const values = (nodes: Node[], hints?: string[]): unknown[] => walker.captureAll(nodes, scope, hints);
  if (api.name === "expect.extend") {
    const [matchers] = values(given);
    if (!isRecord(matchers))
      throw new Obstacle(node, "it adds matchers that are not written in the test file");
    for (const [name, matcher] of Object.entries(matchers)) reading.customMatchers.set(name, matcher);
    return true;
  }
  if (/^(expect\.(assertions|hasAssertions)|context\.plan)$/.test(api.name)) {
    const [count = "some"] = values(given.slice(0, 1));
    if (typeof count !== "number" && count !== "some")
      throw new Obstacle(node, "its number of assertions is not constant");
    reading.journal.set(reading, "promised", { node, count });
    return true;
  }
  const read = readerOf(chain);
  if (!read) return false;
  if (reading.run === 0) throw new Obstacle(node, "an assertion stands outside the tests");
  read(new Claims(reading, node, false, values), chain);
  reading.journal.set(reading, "assertions", reading.assertions + 1);
  return true;
}

/** For one inside code that is copied: a loop, a callback or a `try`. */
export function recordAssertion(
  reading: Reading,
  node: Node,
  scope: Scope,
  operand: (node: Node) => unknown,
): Code | undefined {
  const chain = /^(Call|Member)Expression$/.test(node.type) ? chainOf(node, scope) : undefined;
  const read = chain && readerOf(chain);
  if (!read) return undefined;
  const values = (nodes: Node[]): unknown[] =>
    nodes.map((own) => {
      if (own.type === "SpreadElement")
        throw new Obstacle(own, "it spreads a list into an assertion inside a loop or a function");
      return operand(own);
    });
  const claims = new Claims(reading, node, true, values);
  read(claims, chain);
  const code = claims.recorded.length === 1 ? claims.recorded[0]! : js`[${joined(claims.recorded, ", ")}]`;
  const waits =
    chain.links.some(({ name }) => /^(resolves|rejects)$/.test(name)) || /reject/i.test(chain.api.name);
  return waits ? js`(async () => ${code})()` : code;
}
