// Chooses the reader for whatever a teacher wants to import.
import { InputError } from "../files/input-error.ts";
import { readText } from "../files/text.ts";
import { isFolder } from "../files/tree.ts";
import { MAX_CASES, TOO_MANY_CASES, refuseOversized } from "../plan/size.ts";
import { type DoctestImport, importDoctests } from "./doctest/import.ts";
import { readDodonaTests } from "./dodona/read.ts";
import { type DraftPlan, type DraftCase, casesIn } from "./draft.ts";
import { readExamples } from "./examples/read.ts";
import { MAX_PLAN_BYTES, PLAN_TOO_LARGE, withinTabLimit } from "./limits.ts";
import { readPairs } from "./pairs.ts";
import { textOfLines } from "./plan-lines.ts";
import { readTests } from "./suites/read.ts";
import { asTestFile } from "./suites/recognise.ts";
import { draftLines } from "./write.ts";

interface DraftImport extends Omit<DoctestImport, "kind" | "kept"> {
  kind: "examples" | "tests" | "pairs";
  draft: DraftPlan;
}

export type ImportResult = DoctestImport | DraftImport;

export interface ImportOptions {
  oneContext?: boolean;
  /** Keeps a test file as a suite, also if it would translate. */
  suite?: boolean;
}

export function importDraft(kind: DraftImport["kind"], read: DraftPlan, source?: string): DraftImport {
  const draft = { ...read, tabs: withinTabLimit(read.tabs) };
  const lines = draftLines(draft, source);
  return {
    kind,
    draft,
    text: textOfLines(lines),
    leftOut: draft.leftOut,
    warnings: draft.warnings,
    exampleLine: (planLine) => lines[planLine - 1]?.exampleLine,
  };
}

export function hasCases(imported: ImportResult): boolean {
  if (imported.kind === "doctests") return imported.kept.length > 0;
  return imported.draft.tabs.some(({ contexts, suite }) => suite || contexts.length > 0);
}

/** The limits on examples in TypeScript do not hold for doctests. */
function firstExample(file: string, text: string): DraftCase | undefined {
  try {
    return casesIn(readExamples(file, text))[0];
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}

/** A testplan is in one language. Where a statement has both kinds of example, that of its doctests. */
function importStatement(file: string, text: string, oneContext: boolean): ImportResult {
  const doctests = importDoctests(file, text, oneContext);
  if (!hasCases(doctests)) {
    const examples = importDraft("examples", readExamples(file, text, oneContext), text);
    return hasCases(examples) || doctests.leftOut.length === 0 ? examples : doctests;
  }
  const other = firstExample(file, text);
  const warning = other && {
    place: { file, line: other.line },
    text: "this statement has doctests, so its examples in TypeScript are not imported",
  };
  return { ...doctests, warnings: [...doctests.warnings, ...(warning ? [warning] : [])] };
}

/** A testplan that is written must open. */
function withinPlanLimits(file: string, imported: ImportResult): ImportResult {
  if (imported.kind === "doctests") return imported;
  const past = casesIn(imported.draft)[MAX_CASES];
  if (past) throw new InputError({ file, line: past.line, column: 1 }, TOO_MANY_CASES);
  if (Buffer.byteLength(imported.text) > MAX_PLAN_BYTES) throw new InputError({ file }, PLAN_TOO_LARGE);
  try {
    refuseOversized(imported.text, file);
  } catch (error) {
    if (error instanceof InputError)
      throw new InputError({ file }, "its testplan would hold too many values");
    throw error;
  }
  return imported;
}

function importAny(location: string, { oneContext = false, suite }: ImportOptions): ImportResult {
  if (isFolder(location)) return importDraft("pairs", readPairs(location));
  const text = readText(location);
  if (/\.js$/i.test(location) && /^[ \t]*judge\.(test|config)\(/m.test(text))
    return importDraft("tests", readDodonaTests(location, text), text);
  const tests = asTestFile(location, text);
  return tests
    ? importDraft("tests", readTests(tests, suite), text)
    : importStatement(location, text, oneContext);
}

export function importFrom(location: string, options: ImportOptions = {}): ImportResult {
  const imported = importAny(location, options);
  if (options.suite && !("draft" in imported && imported.draft.tabs[0]?.suite))
    throw new InputError(
      { file: location },
      "--suite is for a test file, and this has no describe, it or test",
    );
  return withinPlanLimits(location, imported);
}
