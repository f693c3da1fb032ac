// The classic mistakes with a page or a component, which need no edit to be seen.
import { firstOfEach } from "../../collections.ts";
import { locate } from "../../compile/locate.ts";
import { studentModules } from "../../compile/program.ts";
import { componentCauses, pageCauses } from "../../diagnosis/diagnose.ts";
import type { Finding } from "../../diagnosis/finding.ts";
import type { VisibleContext } from "../../diagnosis/input.ts";
import { casesIn } from "../../report/report.ts";
import type { Report } from "../../report/schema.ts";
import { Budget } from "../../sandbox/budget.ts";
import type { CaseRunner } from "../run/case-runner.ts";
import { isPlain } from "../run/plain-cases.ts";

const MAX_CONTEXTS = 3;
const MAX_SECONDS = 5;

/** A report does not keep what the page noted, so the first contexts that failed run again. */
export async function causesInPage(
  contexts: VisibleContext[],
  report: Report,
  runner: CaseRunner,
): Promise<Finding[]> {
  const { program } = runner.runContext;
  if (
    !casesIn(report.tabs).some(
      ({ hidden, status }) => !hidden && status !== "correct" && status !== "not run",
    )
  )
    return [];
  const failed = contexts.filter(({ cases }) =>
    cases.some(
      ({ testCase, status }) => isPlain(testCase) && (status === "wrong" || status === "runtime error"),
    ),
  );
  const found = studentModules(program).flatMap((own) => (own.hasJsx ? componentCauses(own) : []));
  for (const results of runner.run(
    failed.slice(0, MAX_CONTEXTS).map(({ context }) => context),
    new Budget(MAX_SECONDS),
  )) {
    for await (const { verdict, outcome } of results) {
      if (verdict.status === "correct") continue;
      for (const finding of pageCauses(outcome.seen?.notes ?? [])) {
        const place = locate(program, finding.place);
        if (place) found.push({ ...finding, place });
      }
    }
  }
  return firstOfEach(found, ({ place }) => `${place.line} ${place.file}`);
}
