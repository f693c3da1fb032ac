import { type Framework, RUNNER_MODULES } from "../../value/frameworks.ts";
import type { TestFileFacts } from "./facts.ts";

const JASMINE_GLOBAL = /^(jasmine|spyOn\w*|expectAsync|pending)$/;
const JASMINE_MATCHER =
  /^(toBeTrue|toBeFalse|toHaveSize|toThrowMatching|toHaveBeenCalledOnceWith|withContext|toBe(Positive|Negative)Infinity|nothing)$/;
const MOCHA_GLOBAL = /^(chai|sinon|should|before|after|x?context|specify|suite)$/;
const JEST_GLOBAL = /^(x?test|fit|fdescribe|beforeAll|afterAll)$/;
/** Only Jasmine takes both a class and a message. */
const JASMINE_CLAIM = /^toThrowError\([\w$]+,/;
const JEST_MATCHER = /^to[A-Z]/;

/** By the imports of a test file and its helpers, else by their words, and else Jest. */
export function frameworkOf(files: TestFileFacts[]): Framework {
  const imports = files.flatMap((own) => own.imports.map(({ specifier }) => specifier));
  const imported = imports.map((specifier) => RUNNER_MODULES.get(specifier)).find(Boolean);
  if (imported) return imported;
  const free = files.flatMap((own) => own.free);
  const claims = files.flatMap(({ passages }) => passages.assertions.map(({ claim }) => claim));
  const matchers = claims.flatMap((claim) => /^(?:(?:not|resolves|rejects)\.)*(\w+)/.exec(claim)?.[1] ?? []);
  if (free.some((name) => /^(vi|vitest|expectTypeOf)$/.test(name))) return "vitest";
  if (free.includes("jest")) return "jest";
  const extendsJest = files.some(({ words }) => words.includes("extend"));
  if (
    free.some((name) => JASMINE_GLOBAL.test(name)) ||
    claims.some((claim) => JASMINE_CLAIM.test(claim)) ||
    (!extendsJest && matchers.some((name) => JASMINE_MATCHER.test(name)))
  )
    return "jasmine";
  if (matchers.some((name) => JEST_MATCHER.test(name)) && !imports.includes("expect")) return "jest";
  if (free.some((name) => MOCHA_GLOBAL.test(name)) || (free.includes("expect") && matchers.includes("to")))
    return "mocha";
  if (free.some((name) => JEST_GLOBAL.test(name))) return "jest";
  // A file that brings its own assertions to `it` is written for Mocha.
  return imports.includes("chai") || (free.includes("it") && !free.includes("expect")) ? "mocha" : "jest";
}
