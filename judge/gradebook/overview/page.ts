import type { Language } from "../../messages/catalogue.ts";
import type { Placement } from "../../report/html/headings.ts";
import { type Content, type Markup, markup } from "../../report/html/markup.ts";
import { fold, page } from "../../report/html/page.ts";
import { type OverviewContext, overviewContext } from "./context.ts";
import { groupCards } from "./group-cards.ts";
import type { Overview } from "./overview.ts";
import { passRates } from "./pass-rates.ts";
import { figures, studentTable } from "./scores.ts";
import { OVERVIEW_WORDS } from "./words.ts";

const MAX_OPEN_WARNINGS = 4;

interface Link {
  text: string;
  href: string;
}

export interface OverviewOptions extends Placement {
  title: string;
  language: Language;
  warnings: string[];
  /** Set when the students are only one part of the class. */
  shard?: { index: number; count: number };
  /** To what goes with the page, such as the grades. */
  links: Link[];
  /** Stands in place of the table of students. */
  roll?: Content;
  /** Stands in place of the cards of common mistakes. */
  mistakes?: Content;
}

type Noticed = Pick<OverviewOptions, "shard" | "warnings">;

function partOfClass({ shard }: Noticed): OverviewOptions["shard"] {
  return shard && shard.count > 1 ? shard : undefined;
}

export function notices(options: Noticed, words: OverviewContext["words"]): Content {
  const shard = partOfClass(options);
  const warnings = options.warnings.map((warning) => markup`<p class="note warning">${warning}</p>`);
  return [
    shard && markup`<p class="note"><b>${words.shardNote(shard.index, shard.count)}</b></p>`,
    warnings.length > MAX_OPEN_WARNINGS
      ? fold(markup`<b>⚠ ${words.warnings(warnings.length)}</b>`, warnings)
      : warnings,
  ];
}

export function linkList(links: Link[]): Markup {
  return markup`<ul class="links screen-only">${links.map(({ text, href }) => markup`<li><a href="${href}">${text}</a></li>`)}</ul>`;
}

function partsOf(
  overview: Overview,
  setting: OverviewContext,
  { roll, mistakes }: OverviewOptions,
): { name: string; title: string; content: Content }[] {
  const { words } = setting;
  const { rows } = overview;
  if (rows.length === 0) return [];
  const graded = rows.filter(({ status }) => status !== "internal error").length;
  // The pass rates come first, because every name in the other parts is a stop for the keyboard.
  return [
    ...(graded > 0
      ? [{ name: "pass-rates", title: words.passRates, content: passRates(overview, graded, setting) }]
      : []),
    {
      name: "mistakes",
      title: words.commonMistakes,
      content: mistakes ?? groupCards(overview.largestGroups(), setting),
    },
    { name: "students", title: words.students, content: roll || studentTable(rows, setting) },
  ];
}

/** The teacher's overview without a document around it. It shows hidden cases, so it is not for students. */
export function overviewBody(overview: Overview, options: OverviewOptions): Markup {
  const setting = overviewContext(options.language, options);
  const { words, outline } = setting;
  const parts = partsOf(overview, setting, options);
  const links = [
    ...parts.map(({ name, title }) => ({ text: title, href: `#${outline.id(name)}` })),
    ...options.links,
  ];
  return markup`
    <div class="overview">
      <p class="eyebrow">${words.overview}</p>
      ${outline.heading(0, "title", options.title)}
      <p class="soft">${words.staffOnly}</p>
      ${linkList(links)}
      ${notices(options, words)}
      ${parts.length > 0 ? figures(overview.rows, setting) : markup`<p class="card">${words.nobody}</p>`}
      ${parts.map(({ name, title, content }) => [outline.heading(1, "part", title, name), content])}
    </div>`;
}

export function renderOverview(overview: Overview, options: OverviewOptions): string {
  const { title, language } = options;
  const words = OVERVIEW_WORDS[language];
  const shard = partOfClass(options);
  const part = shard ? ` (${words.shard(shard.index, shard.count)})` : "";
  return page(language, `${title}: ${words.overview}${part}`, overviewBody(overview, options));
}
