// From a compiled program to the modules that a suite's loader takes, and from their places back.
import { offsetBefore } from "../../analysis/splice.ts";
import { analyse } from "../../compile/analyse.ts";
import { locateIn } from "../../compile/locate.ts";
import type { Module } from "../../compile/program.ts";
import type { Toolchain } from "../../compile/toolchain.ts";
import type { Position } from "../../files/input-error.ts";
import { offsetAt, positionsIn } from "../../files/positions.ts";
import { PLAN_MODULE } from "../../value/given.ts";
import type { TracedModule } from "./prepared.ts";

/** Undefined when they are too much for the parser. With `claimed`, the student's files are the tests. */
export async function tracedModules(
  modules: Module[],
  tools: Toolchain,
  claimed?: string[],
): Promise<TracedModule[] | undefined> {
  const isTest = ({ owner }: Module): boolean => claimed !== undefined && owner === "student";
  const changing = modules.filter(
    (own) =>
      own.format === "module" ||
      own.owner === "student" ||
      (own.owner !== "package" && /\bimport\s*\(/.test(own.code)),
  );
  const files = changing.map((own) => ({
    code: own.code,
    isModule: own.format === "module",
    claimed: isTest(own) ? claimed : undefined,
  }));
  const rewritten = await analyse("rewriteForSuite", files, {
    ...tools,
    texts: changing.map(({ code }) => code),
  });
  if (!rewritten) return undefined;
  return modules
    .filter(({ name }) => name !== PLAN_MODULE)
    .map((own): TracedModule => {
      const { name, code, strict, topLevel, text, mappings, imports, owner } = own;
      const { splices = [], ...changed } = rewritten[changing.indexOf(own)] ?? {};
      const side = isTest(own) ? "tests" : owner === "student" ? "submission" : "given";
      const links = imports.flatMap(({ specifier, target }): [string, string][] =>
        specifier === target && isTest(own) ? [] : [[specifier, target]],
      );
      return {
        module: { name, side, code, strict, topLevel, links, ...changed },
        text,
        emitted: { code, mappings },
        splices,
      };
    });
}

/** From a place in the code that ran to the same place in the text as it was written. */
export function writtenPosition(
  { module, emitted, splices }: TracedModule,
  position: Position,
): Position | undefined {
  if (position.line < 1) return undefined;
  const before =
    splices.length > 0
      ? positionsIn(emitted.code)(offsetBefore(splices, offsetAt(module.code, position)))
      : position;
  return locateIn(emitted, before);
}
