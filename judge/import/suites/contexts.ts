// Makes a context of each test that was collected.
import type { Node } from "../../analysis/syntax.ts";
import { MAX_TIME_LIMIT } from "../../plan/schema.ts";
import type { DraftContext } from "../draft.ts";
import { casesOf } from "./cases.ts";
import { outline } from "./code.ts";
import { SKIPPED, type Suite, type Test } from "./collect.ts";
import { declaredBy, neededSteps, variablesIn } from "./needed.ts";
import { Obstacle } from "./obstacle.ts";
import type { Step } from "./reading.ts";
import { runBody, runTest, suitesAround } from "./run.ts";
import { isObject, isOpaque } from "./values.ts";
import type { Walker } from "./walker.ts";

/** Jest and vitest give a test five seconds. */
export const DEFAULT_SECONDS = 5;

export type Outcome = { test: Test } & ({ context: DraftContext } | { obstacle: Obstacle });

/** The names and variables from outside a test that it uses, and those that it may change. */
interface Footprint {
  test: Test;
  uses: Set<object>;
  changes: Set<object>;
  callsSubmission: boolean;
}

const isSuite = (entry: Suite | Test): entry is Suite => "children" in entry;
const hasOnly = (entry: Suite | Test): boolean =>
  entry.isOnly || (isSuite(entry) && entry.children.some(hasOnly));
const overlap = (a: Set<object>, b: Set<object>): boolean => [...a].some((own) => b.has(own));

export class Contexts {
  readonly outcomes: Outcome[] = [];
  private readonly footprints: Footprint[] = [];
  private runs = 0;

  constructor(
    private readonly walker: Walker,
    private readonly lineOf: (node: Node) => number,
    private readonly onContext: (context: DraftContext, test: Test) => void,
  ) {}

  addSuite(suite: Suite, inherited?: Obstacle): void {
    const { reading } = this.walker;
    const takeBack = reading.journal.checkpoint();
    let obstacle = inherited ?? suite.obstacle;
    try {
      reading.suite = undefined;
      reading.run = ++this.runs;
      for (const hook of obstacle ? [] : suite.hooks.beforeAll) runBody(this.walker, hook);
    } catch (error) {
      if (!(error instanceof Obstacle)) throw error;
      obstacle = error;
    }
    const isChoosing = suite.children.some(hasOnly);
    for (const child of suite.children) {
      const passedOver =
        isChoosing && !hasOnly(child)
          ? new Obstacle(child.node, "another test is marked .only, so this one does not run")
          : undefined;
      const own = passedOver ?? obstacle ?? child.obstacle;
      if (isSuite(child)) this.addSuite(child, own);
      else if (own) this.outcomes.push({ test: child, obstacle: own });
      else this.addTest(child);
    }
    takeBack();
  }

  private addTest(test: Test): void {
    try {
      const alone = this.run(test, []);
      const earlier = this.earlierTests(alone.footprint);
      const { context } = earlier.length > 0 ? this.run(test, earlier) : alone;
      this.footprints.push(alone.footprint);
      if (earlier.length > 0) {
        const text =
          "tests that share a value repeat what the earlier ones did. Make that value in beforeEach for a shorter testplan";
        this.walker.reading.warnings.push({ node: earlier[0]!.node, text });
      }
      this.onContext(context, test);
      this.outcomes.push({ test, context });
    } catch (error) {
      if (error instanceof Obstacle) this.outcomes.push({ test, obstacle: error });
      else if (error !== SKIPPED) throw error;
    }
  }

  /** The tests that may have changed what this one starts from. */
  private earlierTests({ test, uses, callsSubmission }: Footprint): Test[] {
    const needs = new Set(uses);
    const found: Test[] = [];
    for (const earlier of this.footprints.toReversed()) {
      // A test that only looks at shared data asks what the submission did to it before.
      const looksBack = !callsSubmission && earlier.callsSubmission && overlap(earlier.uses, uses);
      if (!looksBack && !overlap(earlier.changes, needs)) continue;
      found.unshift(earlier.test);
      for (const own of earlier.uses) needs.add(own);
    }
    return found.filter((own) => own !== test);
  }

  private run(test: Test, earlier: Test[]): { context: DraftContext; footprint: Footprint } {
    const { reading } = this.walker;
    const takeBack = reading.journal.checkpoint();
    try {
      const before = new Set(reading.steps);
      reading.trace = { read: new Set(), changed: new Set() };
      for (const own of [...earlier, test]) {
        reading.run = ++this.runs;
        runTest(this.walker, own, { isReplay: own !== test });
      }
      if (!reading.steps.some((step) => step.expects && !step.replayOf && !before.has(step))) {
        if (reading.assertions === 0)
          reading.warnings.push({
            node: test.node,
            text: "this test asserts nothing, so it passes unless it throws",
          });
        reading.emit({ node: test.node, code: ['"no error"'], expects: { return: '"no error"' } });
      }
      const steps = neededSteps(reading, suitesAround(test));
      const seconds = test.seconds ?? 0;
      const context = {
        title: test.title || undefined,
        config:
          seconds > DEFAULT_SECONDS && seconds < Infinity
            ? { timeLimit: Math.min(seconds, MAX_TIME_LIMIT) }
            : undefined,
        cases: casesOf(reading, steps, ({ node }) => this.lineOf(node)),
      };
      return { context, footprint: this.footprintOf(test, steps, before) };
    } finally {
      takeBack();
    }
  }

  private footprintOf(test: Test, steps: Step[], before: Set<Step>): Footprint {
    const { reading } = this.walker;
    const { read, changed } = reading.trace;
    const own = steps.filter((step) => !before.has(step));
    const isState = (step: Step): boolean =>
      before.has(step) &&
      (!step.isPure || step.keyword !== undefined) &&
      !step.node.type.endsWith("Declaration");
    const shared = steps.filter(isState).flatMap(declaredBy);
    const acts = own.some(
      ({ code, isPure }) => !isPure && /[(=]|\+\+|--/.test(outline(code).replace(/Boolean\(|[!=]==?/g, "")),
    );
    const touched = own
      .flatMap(({ code }) => variablesIn(reading, code))
      .some((variable) => shared.includes(variable));
    const names = [...read].filter(
      ({ value, isReassigned }) => isReassigned || (isObject(value) && !isOpaque(value)),
    );
    const callsSubmission =
      shared.length > 0 || [...read].some(({ value }) => isOpaque(value) && !("path" in (value as object)));
    return {
      test,
      uses: new Set([...shared, ...names]),
      changes: new Set([...changed, ...(acts && touched ? shared : [])]),
      callsSubmission,
    };
  }
}
