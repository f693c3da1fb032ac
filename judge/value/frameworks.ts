// The test frameworks under which a suite can run, and the names that each one gives it.

export const FRAMEWORKS = ["jest", "vitest", "mocha", "jasmine", "node:test"] as const;
export type Framework = (typeof FRAMEWORKS)[number];

const EVERYWHERE = "describe xdescribe it xit test xtest beforeEach afterEach beforeAll afterAll";

const GLOBALS: Record<Framework, string> = {
  jest: "fdescribe fit expect jest assert fail",
  vitest: "suite expect vi vitest assert chai expectTypeOf assertType onTestFinished onTestFailed fail",
  mocha:
    "context xcontext specify xspecify suite suiteSetup suiteTeardown setup teardown before after expect assert should chai sinon",
  jasmine:
    "fdescribe fit expect expectAsync jasmine spyOn spyOnProperty spyOnAllFunctions fail pending throwUnless",
  "node:test": "suite before after assert mock",
};

export function globalsOf(framework: Framework): string[] {
  return `${EVERYWHERE} ${GLOBALS[framework]}`.split(" ");
}

/** These register tests, so they are always the judge's own. */
export const RUNNER_MODULES = new Map<string, Framework>([
  ["@jest/globals", "jest"],
  ["vitest", "vitest"],
  ["mocha", "mocha"],
  ["jasmine", "jasmine"],
  ["node:test", "node:test"],
]);

/** A suite can import these too with nothing installed. A plan's own `packages` go first. */
export const SHIPPED_MODULES = [
  "expect",
  "expect-type",
  "chai",
  "chai/register-assert",
  "chai/register-expect",
  "chai/register-should",
  "chai-as-promised",
  "sinon",
  "sinon-chai",
  "@sinonjs/fake-timers",
  "jsdom",
];

/** An ES module may add the extension of a file in such a package. */
export const shippedName = (specifier: string): string => specifier.replace(/(?<=\/.*)\.js$/, "");

export function isShipped(specifier: string): boolean {
  return RUNNER_MODULES.has(specifier) || SHIPPED_MODULES.includes(shippedName(specifier));
}

export type PageModule = "dom" | "react" | "user-event" | "matchers" | "fs" | "unneeded";

const UNNEEDED = [
  ...["", "/extend-expect", "/vitest", "/jest-globals"].map((part) => `@testing-library/jest-dom${part}`),
  ...["mocha-jsdom", "jsdom-global", "jsdom-global/register", "global-jsdom", "global-jsdom/register"],
  ...["babel-core", "@babel/core", "whatwg-fetch"],
];

/** What a suite with a page can import too. Those that make a page or compile its script have nothing left to do. */
export const PAGE_MODULES: Record<string, PageModule> = {
  "@testing-library/dom": "dom",
  "@testing-library/react": "react",
  "@testing-library/user-event": "user-event",
  "@testing-library/jest-dom/matchers": "matchers",
  "file-system": "fs",
  ...Object.fromEntries(UNNEEDED.map((name) => [name, "unneeded"])),
};
