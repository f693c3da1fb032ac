// What a class list would do, and then what it did.
import type { SheetFile } from "../../../gradebook/sheets/sheet.ts";
import { type Content, Markup, markup } from "../../../report/html/markup.ts";
import { excerpt } from "../../../value/show.ts";
import type { Invitation } from "../../auth/credentials.ts";
import { EMAIL_CLAIM } from "../../auth/oidc/claims.ts";
import { COLUMN_KINDS } from "../../class-list/columns.ts";
import type { ClassListPlan, PlannedRow } from "../../class-list/plan.ts";
import type { ClassList } from "../../class-list/read.ts";
import { at } from "../../http/addresses.ts";
import type { CourseContext } from "../../http/context.ts";
import type { SitePage } from "../../http/route.ts";
import { button, checkbox, form, hidden, select } from "../../layout/forms.ts";
import { linkList, peopleSubpage } from "../../layout/invitations.ts";
import { helpText, link, secret, table } from "../../layout/parts.ts";
import type { User } from "../../store/tables.ts";

const MOST_ROWS = 500;
const MOST_NAMED = 200;
/** A gradebook has a column for each assignment. */
const MOST_COLUMNS = 30;

interface Preview {
  sheet: SheetFile;
  list: ClassList;
  plan: ClassListPlan;
  /** Changes with what the preview shows. */
  seal: string;
  isStale: boolean;
}

function names(people: Pick<User, "id" | "name">[]): string {
  return (
    people
      .slice(0, MOST_NAMED)
      .map(({ id, name }) => `${name} (${id})`)
      .join(", ") + (people.length > MOST_NAMED ? ", …" : "")
  );
}

function columnsPart(
  { words: { classList: words } }: CourseContext,
  { headings, columns, examples }: ClassList,
): Markup {
  const fields = headings.map(
    (heading, index) =>
      (index < MOST_COLUMNS || columns[index] !== "none") &&
      markup`<div>${select(
        `column ${index}`,
        excerpt(heading, 40) || words.column(index + 1),
        COLUMN_KINDS.map((kind) => [kind, words.kinds[kind]]),
        columns[index],
      )}<small class="soft">${excerpt(examples[index] ?? "", 30)}</small></div>`,
  );
  return markup`<h2>${words.columns}</h2><div class="card"><div class="columns">${fields}</div><div class="buttons">${button(words.readAgain)}</div></div>`;
}

function effectOf(
  { words: { classList: words, people } }: CourseContext,
  { effect, known, account, membership, isSpared }: PlannedRow,
): Content {
  const isNew = known?.line !== undefined;
  const changes = [
    account.name && `${known!.name} → ${account.name}`,
    !isNew && account.email,
    membership.role && (membership.role !== "student" || known?.membership) && people.roles[membership.role],
    membership.groups && `${people.groups}: ${membership.groups.join(", ")}`,
    isSpared && people.youStayTeacher,
  ].filter(Boolean);
  const text = effect === "added" && !isNew ? words.hasAccount : words.effects[effect];
  return [
    markup`<span class="${effect === "added" ? "good" : effect === "changed" ? "" : "soft"}">${text}</span>`,
    changes.length > 0 && markup`<small>${changes.join("; ")}</small>`,
  ];
}

function doubtsPart(context: CourseContext, doubts: PlannedRow[]): Content {
  const { classList: words, doubts: doubtWords } = context.words;
  const item = ({ person: { line, name }, doubt, effect }: PlannedRow): Markup => {
    const text = `${words.line(line)}${name && `, ${name}`}: ${doubt!(doubtWords)}`;
    return effect === "skipped" ? markup`<p>${text}</p>` : checkbox(`accept ${line}`, text);
  };
  const canAccept = doubts.filter(({ effect }) => effect !== "skipped").length;
  return (
    doubts.length > 0 &&
    markup`
    <h2>${words.doubts(doubts.length)}</h2>
    <div class="card problem">${helpText(words.doubtsHelp)}${doubts.slice(0, MOST_ROWS).map(item)}${canAccept > 3 && checkbox("accept-all", words.acceptAll(canAccept))}</div>`
  );
}

export function previewPage(context: CourseContext, { sheet, list, plan, seal, isStale }: Preview): SitePage {
  const { classList: words, signIn, people } = context.words;
  const sure = plan.rows.filter(({ doubt }) => !doubt);
  const doubts = plan.rows.filter(({ doubt }) => doubt);
  const [added, changed, same] = ["added", "changed", "same"].map((effect) =>
    sure.filter((row) => row.effect === effect),
  ) as [PlannedRow[], PlannedRow[], PlannedRow[]];
  const rows = [...changed, ...added, ...same]
    .slice(0, MOST_ROWS)
    .map((row) => [row.person.name || "–", row.id, row.person.line, effectOf(context, row)]);
  const buttons = [
    plan.rows.length > 0 && markup`<button class="primary" name="apply" value="yes">${words.apply}</button>`,
    link(at(context, "/staff/people"), people.cancel, "button"),
  ];
  const fields = [
    hidden("sheet-name", sheet.file),
    hidden("sheet-base64", sheet.bytes.toString("base64")),
    hidden("seal", seal),
    isStale && markup`<p class="note warning" role="alert">${words.stale}</p>`,
    markup`<p class="note">${words.summary(added.length, changed.length, same.length)} ${doubts.length > 0 && `${words.withDoubt(doubts.length)} `}${words.nothingYet}</p>`,
    list.people.length > 0 &&
      list.people.every(({ identifiers, rounded }) => identifiers.length === 0 && !rounded) &&
      markup`<p class="note warning">${words.namesOnly}</p>`,
    columnsPart(context, list),
    doubtsPart(context, doubts),
    rows.length > 0 && [
      markup`<h2>${words.asRead}</h2>`,
      table([signIn.name, signIn.id, words.lineHeading, words.effect], rows),
      sure.length > MOST_ROWS && helpText(words.firstRows(MOST_ROWS)),
    ],
    list.skipped.length > 0 &&
      helpText(
        `${words.noPerson} ${list.skipped
          .slice(0, 20)
          .map(({ line, text }) => `${words.line(line)}: ${text}`)
          .join("; ")}`,
      ),
    plan.absent.length > 0 &&
      markup`<h2>${words.absent(plan.absent.length)}</h2><div class="card"><p>${names(plan.absent)}</p>${checkbox("remove-absent", words.removeAbsent)}</div>`,
  ];
  return peopleSubpage(
    context,
    words.preview(sheet.file),
    form(at(context, "/staff/class-list"), fields, buttons, { hasFile: true }),
  );
}

interface Applied {
  rows: PlannedRow[];
  invited: Invitation[];
  removed: number;
  /** How many rows were left out for a doubt. */
  skipped: number;
}

export function appliedPage(context: CourseContext, { rows, invited, removed, skipped }: Applied): SitePage {
  const {
    site,
    words: { people, school, classList: words },
  } = context;
  const listed = rows.flatMap(({ known, account, effect }) =>
    known && effect !== "skipped" ? { ...known, ...account } : [],
  );
  const warning = (text: string, own: typeof listed): Content =>
    own.length > 0 && markup`<p class="note warning">${text} ${names(own)}</p>`;
  const [added, changed] = ["added", "changed"].map(
    (effect) => rows.filter((row) => row.effect === effect).length,
  ) as [number, number];
  return peopleSubpage(context, people.added(added), [
    changed + removed > 0 && markup`<p class="note">${words.applied(changed, removed)}</p>`,
    skipped > 0 && markup`<p class="note warning">${words.leftOut(skipped)}</p>`,
    warning(
      people.selfMade,
      listed.filter(({ joined }) => joined),
    ),
    site.school?.claim === EMAIL_CLAIM &&
      warning(
        school.withoutEmail,
        listed.filter(({ id, email }) => !email && !id.includes("@")),
      ),
    site.school &&
      markup`<div class="card"><p>${school.share}</p><p>${secret(context, site.address)}</p></div>`,
    invited.length > 0 && markup`<h2>${people.links(invited.length)}</h2>`,
    linkList(context, invited),
  ]);
}
