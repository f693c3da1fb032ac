import { digestOf } from "../../../engine/exercise/fingerprint.ts";
import { applyClassList } from "../../class-list/apply.ts";
import { COLUMN_KINDS } from "../../class-list/columns.ts";
import { planClassList } from "../../class-list/plan.ts";
import { readClassList } from "../../class-list/read.ts";
import type { CourseContext } from "../../http/context.ts";
import { SHEET_BODY_BYTES, field, uploadedSheet } from "../../http/input.ts";
import { type HttpAnswer, type Route, route } from "../../http/route.ts";
import { inCourse } from "../../models/enrolment.ts";
import { removeMembership } from "../../models/memberships.ts";
import { chunksOf } from "../../store/chunks.ts";
import { WORDS } from "../../words/words.ts";
import { appliedPage, previewPage } from "./page.ts";

/** The preview carries the list in itself, so the site keeps no copy of one that is not applied. */
async function takeClassList(context: CourseContext): Promise<HttpAnswer> {
  const { site, course, user } = context;
  const sheet = await uploadedSheet(context);
  const list = await readClassList(sheet, (guessed) =>
    guessed.map(
      (kind, index) => COLUMN_KINDS.find((own) => own === field(context, `column ${index}`)) ?? kind,
    ),
  );
  const plan = await planClassList(site.database, course.key, user, list.people);
  const seal = digestOf(
    JSON.stringify([
      list.columns,
      plan.rows.map(({ id, effect, doubt }) => [id, effect, doubt?.(WORDS.en.doubts)]),
      plan.absent.map(({ key }) => key).sort(),
    ]),
  );
  // Only what the teacher has seen is applied.
  const isStale = field(context, "apply") !== "" && field(context, "seal") !== seal;
  if (!field(context, "apply") || isStale)
    return { page: previewPage(context, { sheet, list, plan, seal, isStale }) };
  const rows = plan.rows.filter(
    ({ doubt, person }) => !doubt || field(context, "accept-all") || field(context, `accept ${person.line}`),
  );
  const invited = await applyClassList(
    site.database,
    course.key,
    rows,
    site.school ? undefined : site.address,
  );
  const removed = field(context, "remove-absent") ? plan.absent : [];
  for await (const chunk of chunksOf(removed, 100))
    await inCourse(site.database, course.key, async (transaction) => {
      for (const { key } of chunk) await removeMembership(transaction, course.key, key);
    });
  return {
    page: appliedPage(context, {
      rows,
      invited,
      removed: removed.length,
      skipped: plan.rows.filter((row) => row.doubt && (row.effect === "skipped" || !rows.includes(row)))
        .length,
    }),
  };
}

export const CLASS_LIST_ROUTES: Route[] = [
  route("POST /staff/class-list", "teacher", takeClassList, { bodyLimit: SHEET_BODY_BYTES }),
];
