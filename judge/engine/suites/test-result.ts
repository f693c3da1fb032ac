// From how a test went to its result, with the lines of the test that show it.
import type { Span } from "../../analysis/splice.ts";
import type { Program } from "../../compile/program.ts";
import { offsetAt } from "../../files/positions.ts";
import type { Messages } from "../../messages/catalogue.ts";
import type { Case } from "../../plan/plan.ts";
import type { Frame } from "../../sandbox/suite-protocol.ts";
import { excerpt } from "../../value/show.ts";
import { SHOWN_TEXT } from "../../verdicts/channels.ts";
import { gradeTest, outcomeOfTest } from "../../verdicts/grade-test.ts";
import { type CaseResult, withoutValues } from "../run/results.ts";
import { tidyTraces } from "../run/stack-traces.ts";
import { writtenPosition } from "./modules.ts";
import type { TracedModule } from "./prepared.ts";
import type { TestRun } from "./suite-process.ts";

const MAX_LINES = 15;

export interface ResultSetting {
  program: Program;
  /** The suite's files and the program's. */
  modules: TracedModule[];
  planNames: ReadonlySet<string>;
  hidden: boolean;
  words: Messages;
}

interface Spot {
  file: TracedModule;
  offset: number;
}

function smallest<Own extends Span>(spans: Own[] | undefined, offset: number): Own | undefined {
  return spans
    ?.filter(({ start, end }) => start <= offset && offset < end)
    .sort((a, b) => a.end - a.start - (b.end - b.start))[0];
}

function spotsOf(frames: Frame[], modules: TracedModule[]): Spot[] {
  return frames.flatMap((frame) => {
    const file = modules.find(({ module }) => module.name === frame.file);
    const position = file?.facts && writtenPosition(file, frame);
    return file && position ? { file, offset: offsetAt(file.text, position) } : [];
  });
}

function quoted(text: string, { start, end }: Span): string {
  const lead = /[^\S\n]*$/.exec(text.slice(Math.max(0, start - 200), start))![0];
  const lines = (lead + text.slice(start, end)).trimEnd().split(/\r?\n/);
  const indent = Math.min(...lines.filter((line) => line.trim()).map((line) => /^\s*/.exec(line)![0].length));
  const shown = lines.slice(-MAX_LINES).map((line) => line.slice(indent));
  return excerpt([...(lines.length > MAX_LINES ? ["…"] : []), ...shown].join("\n"), SHOWN_TEXT);
}

/** The test up to the statement that failed. Where no frame tells that, all of the test that was registered at `origin`. */
function codeOf(spots: Spot[], origin: Spot | undefined): string | undefined {
  for (const { file, offset } of spots) {
    const { bodies, statements } = file.facts!.passages;
    const [body, statement] = [smallest(bodies, offset), smallest(statements, offset)];
    if (!body) continue;
    // In a callback, the rest of the call around it is needed to read it.
    const outer =
      statements.find(({ start, end }) => body.start <= start && start <= offset && offset < end) ??
      statement;
    return quoted(file.text, { start: body.start, end: Math.min(body.end, outer?.end ?? body.end) });
  }
  const body = origin?.file.facts!.passages.bodies.find(({ start }) => start > origin.offset);
  if (body) return quoted(origin!.file.text, body);
  const statement = spots[0] && smallest(spots[0].file.facts!.passages.statements, spots[0].offset);
  return statement && quoted(spots[0]!.file.text, statement);
}

export function testResult(
  testCase: Case,
  run: TestRun,
  { origin, whileLoading = false }: { origin?: Frame; whileLoading?: boolean },
  { program, modules, planNames, hidden, words }: ResultSetting,
): CaseResult {
  const spots = spotsOf(run.failure?.frames ?? [], modules);
  const assertion = spots
    .map(({ file, offset }) => smallest(file.facts!.passages.assertions, offset))
    .find(Boolean);
  const outcome = outcomeOfTest(run);
  const graded = gradeTest(
    testCase,
    { ...run, assertion, whileLoading, language: program.language, outline: program.outline, planNames },
    words,
  );
  const thrownAt = "thrown" in outcome ? outcome.thrown.place : undefined;
  const thrower = modules.find(({ module }) => module.name === thrownAt?.file);
  const position = thrower && writtenPosition(thrower, thrownAt!);
  return {
    testCase,
    hidden,
    verdict: {
      ...graded,
      output: tidyTraces(graded.output, program),
      code:
        graded.status === "correct" ? undefined : codeOf(spots, spotsOf(origin ? [origin] : [], modules)[0]),
    },
    outcome: withoutValues(outcome),
    place: position && { file: thrownAt!.file, ...position },
    loadOutput: "",
    seconds: run.seconds,
    peakMegabytes: run.peakMegabytes,
  };
}
