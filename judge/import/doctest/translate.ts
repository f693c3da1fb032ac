import { assignedNames } from "../../python/resolve.ts";
import type { Statement } from "../../value/expression.ts";
import { DoctestNames } from "./doctest-names.ts";
import type { Example } from "./examples.ts";
import { type DoctestExpectation, readExpectation } from "./expectation.ts";
import { Losses } from "./losses.ts";
import { type Nature, natureOf, obstacleIn } from "./obstacles.ts";

export interface Kept {
  kind: "kept";
  example: Example;
  statement: Statement;
  expectation: DoctestExpectation;
  inputFiles: { path: string; content?: string }[];
  /** What the statement's value is known to be. */
  nature: Nature;
}

export type Translation =
  Kept | { kind: "left out"; example: Example; reason: string } | { kind: "skipped"; example: Example };

const PROCESSOR_REASON = "an <OUTPUTPROCESSOR> checks it in Python";

function inputFilesOf({ blocks }: Example): Kept["inputFiles"] {
  return blocks.flatMap(({ tag, attributes, content }) => {
    const path = tag === "FILE" ? /\bname="([^"]+)"/.exec(attributes)?.[1] : undefined;
    return path ? [{ path, content: content || undefined }] : [];
  });
}

/** Decides for each example, in order, whether it becomes a case. */
export function translate(examples: Example[]): Translation[] {
  const doctestNames = new DoctestNames(examples);
  const variables = new Map<string, Nature>();
  const knowledge = { doctestNames, variables };
  const losses = new Losses();
  let hasStickyProcessor = false;

  function attempt(example: Example, statement: Statement): Kept | string {
    const processors = example.blocks.filter(({ tag }) => tag === "OUTPUTPROCESSOR");
    const custom = processors.filter(
      ({ content = "" }) => !/^\s*OutputProcessor\(\s*(expected_type\s*=\s*\w+)?\s*\)\s*$/.test(content),
    );
    if (processors.length > 0)
      hasStickyProcessor = custom.some(({ attributes }) => attributes.includes("sticky"));
    if (custom.length > 0 || (hasStickyProcessor && !statement.target)) return PROCESSOR_REASON;
    const needed = losses.neededBy(example, statement);
    if (needed) return `it depends on line ${needed}, which is left out`;
    const inputFiles = inputFilesOf(example);
    if (inputFiles.some(({ path }) => /^[/\\]|^\w:|(^|[/\\])\.\.?([/\\]|$)|[/\\]$/.test(path)))
      return "its file lies outside the working directory";
    const expectation = obstacleIn(statement, knowledge) ?? readExpectation(example, statement, knowledge);
    if (typeof expectation === "string") return expectation;
    return {
      kind: "kept",
      example,
      statement,
      expectation,
      inputFiles,
      nature: natureOf(statement.value, knowledge),
    };
  }

  return examples.map((example): Translation => {
    const statement = doctestNames.statements.get(example)!;
    if (example.directives.has("NEWCONTEXT")) losses.newContext();
    if (example.directives.has("NOEXEC") || example.directives.has("SKIP")) {
      losses.skip(example, statement, variables);
      return { kind: "skipped", example };
    }
    const result = typeof statement === "string" ? statement : attempt(example, statement);
    if (typeof result === "string") {
      losses.lose(example, statement, variables);
      return { kind: "left out", example, reason: result };
    }
    const { target } = result.statement;
    losses.keep(result.statement);
    for (const name of assignedNames(target))
      variables.set(name, target?.kind === "name" ? result.nature : { is: "unknown" });
    return result;
  });
}
