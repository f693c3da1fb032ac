// Random graphs of ES modules must do the same in a suite as under Node's own loader.
import fc from "fast-check";
import { expect, test } from "vitest";
import { run } from "../../testing/command.ts";
import { folderWith } from "../../testing/folders.ts";
import { gradeSuite } from "../../testing/suites.ts";

const GRAPHS_PER_SUITE = 30;
const MODULES = 4;

/** Each exports `n`, `bump` and a default that gives a number when it is called. */
const COUNTERS = [
  ["export let n = 1", "export function bump() { n++; return this === undefined }"],
  [
    "let count = 1",
    "const up = function () { count++; return this === undefined }",
    "export { count as n, up as bump }",
  ],
  ["export var { n, rest: [other] = [2] } = { n: 1 }", "export const bump = () => ++n > other"],
];
const DEFAULTS = [
  ["export default function () { return 1 }"],
  ["export default function named() { return 2 }"],
  ["export /* a */ default\n() => 3"],
  ["export default (function () { return 4 })"],
  ["export default function* () { yield 5 }"],
  ["let later = () => 6", "export default later", "later = () => 7"],
  ["let live = () => 8", "export { live as default }", "live = () => 9"],
];
/** `#` becomes a number that is this import's own, and `FROM` its path. */
const IMPORTS = [
  [
    "import d#, { n as n#, bump as bump# } from FROM",
    "bump#()",
    "log(n#, bump#(), { n# }, d#.name, `${d#()}`)",
  ],
  ["log(Object.keys(all#).sort(), all#.bump`` && all#.n)", "import * as all# from FROM"],
  ["import { default as d#, 'n' as n# } from FROM", "log(((n#) => n#)(0), typeof n#, [n#], d#?.name)"],
  ["import { n as n# } from FROM", "try { n#++ } catch (error) { log(error.name, n#) }"],
  ["import { bump as bump# } from FROM", "if (log) bump#()\nelse bump#()", "export { bump# as passed# }"],
  ["import FROM"],
  ["export * from FROM"],
  ["export * as inner# from FROM"],
  ["export { default as again#, n as m# } from FROM"],
];

const anyModule = fc.record({
  counter: fc.constantFrom(...COUNTERS),
  main: fc.constantFrom(...DEFAULTS),
  imports: fc.array(fc.tuple(fc.constantFrom(...IMPORTS), fc.nat(MODULES)), { maxLength: 3 }),
  ending: fc.constantFrom("\n", ";\n", "; ", " // note\r\n"),
  hasBackLink: fc.boolean(),
});
const anyGraph = fc.record({
  modules: fc.array(anyModule, { minLength: MODULES, maxLength: MODULES }),
  waits: fc.boolean(),
});

/** A module reads only those after it. Its link back to the first makes a cycle. */
function filesOf({ modules, waits }, graph) {
  return modules.map(({ counter, main, imports, ending, hasBackLink }, index) => {
    const later = MODULES - index - 1;
    const uses = imports.flatMap(([lines, choice], place) =>
      later === 0
        ? []
        : lines.map((line) =>
            line
              .replaceAll("#", `${index}${place}`)
              .replace("FROM", `"./g${graph}m${index + 1 + (choice % later)}.mjs"`),
          ),
    );
    const lines = [
      ...(hasBackLink ? [`import "./g${graph}m0.mjs"`] : []),
      `log("start of ${index}", this)`,
      ...(waits && index === 0 ? ["await null"] : []),
      ...counter,
      ...main,
      ...uses,
    ];
    return [`g${graph}m${index}.mjs`, lines.join(ending)];
  });
}

const PRELUDE = "let logged; globalThis.log = (...values) => logged.push(values);";
const observe = (graph) =>
  `(logged = [], await import("./g${graph}m0.mjs").then((own) => JSON.stringify([logged, Object.keys(own).sort(), own.n])))`;

test("a graph of ES modules runs as it does under Node", async () => {
  const graphs = fc.sample(anyGraph);
  for (let from = 0; from < graphs.length; from += GRAPHS_PER_SUITE) {
    const batch = graphs.slice(from, from + GRAPHS_PER_SUITE);
    const code = Object.fromEntries(batch.flatMap(filesOf));
    const script = `${PRELUDE} console.log(JSON.stringify([${batch.map((_, graph) => observe(graph))}]));`;
    const { stdout, stderr } = await run(process.execPath, [
      folderWith({ ...code, "main.mjs": script }).path("main.mjs"),
    ]);
    expect(stderr).toBe("");
    const tests = JSON.parse(stdout).map(
      (seen, graph) =>
        `it("${from + graph}", async () => assert.equal(${observe(graph)}, ${JSON.stringify(seen)}));`,
    );
    const { cases } = await gradeSuite({
      tests: PRELUDE + tests.join("\n"),
      code,
      tab: { framework: "node:test" },
    });
    expect(cases).toHaveLength(batch.length);
    expect(cases.filter(({ status }) => status !== "correct")).toEqual([]);
  }
});
