import type { Language } from "../messages/catalogue.ts";
import { type Content, type Markup, markup } from "../report/html/markup.ts";
import { page } from "../report/html/page.ts";
import { percentage } from "../report/percentage.ts";
import { closestOf } from "./choice.ts";
import type { SimilarPair, Similarity } from "./find.ts";
import { listing } from "./listing.ts";
import { THRESHOLD } from "./ranking.ts";
import { SIMILARITY_STYLE } from "./style.ts";
import { WORDS, type SimilarityWords } from "./words.ts";

/** Once the pairs take so many characters of HTML, a page gets no further ones. */
const MAX_MARKUP = 4_000_000;

interface SimilaritySection {
  /** Its heading. Empty outside a course. */
  exercise: string;
  result: Similarity;
}

interface SimilarityOptions {
  language: Language;
  /** Where a student's name leads. */
  hrefOf?: (name: string) => string;
}

interface View {
  words: SimilarityWords;
  student: (name: string) => Content;
}

/** By their index in `pairs`. */
type Cards = Map<number, Markup>;

const percent = (similarity: number): string => `${percentage(similarity, 1)}%`;
const idOf = (...places: (number | string)[]): string => ["similar", ...places].join("-");

function card(result: Similarity, section: number, turn: number, { words, student }: View): Markup {
  const { pair, sides } = result.comparisons[turn]!;
  const { first, second, similarity } = result.pairs[pair]!;
  const students = [first, second].map((name, side) => ({ name, id: idOf(section, pair, side) }));
  const columns = students.map(
    ({ name, id }, side) => markup`
      <div>
        <p class="who">${student(name)}</p>
        ${sides[side]!.map((file) => listing(file, { id, partner: students[1 - side]!, words }))}
      </div>`,
  );
  return markup`
    <article class="card pair" id="${idOf(section, pair)}">
      <header>
        <h3>${words.pair(first, second)}: ${percent(similarity)}</h3>
        <a class="jump" href="#${idOf(section)}">${words.back}</a>
      </header>
      <div class="both">${columns}</div>
    </article>`;
}

/** The exercises take turns, so that each gets its share of the page. */
function cardsOf(sections: SimilaritySection[], view: View): Cards[] {
  const cards = sections.map((): Cards => new Map());
  const waiting = sections
    .flatMap(({ result }, section) =>
      result.comparisons.map(({ pair }, turn) => ({ result, section, pair, turn })),
    )
    .sort((a, b) => a.turn - b.turn);
  let room = MAX_MARKUP;
  for (const { result, section, pair, turn } of waiting) {
    if (room <= 0) break;
    const next = card(result, section, turn, view);
    cards[section]!.set(pair, next);
    room -= next.text.length;
  }
  return cards;
}

function pairsOf(
  { pairs, total }: Similarity,
  section: number,
  cards: Cards,
  { words, student }: View,
): Markup {
  const closest = new Set(closestOf<string, SimilarPair>(pairs).values());
  const rows = [...pairs.entries()]
    .filter(([index, pair]) => cards.has(index) || closest.has(pair))
    .map(
      ([index, { first, second, similarity }]) => markup`
        <tr>
          <td>${student(first)}</td>
          <td>${student(second)}</td>
          <td class="number">${cards.has(index) ? markup`<a href="#${idOf(section, index)}">${percent(similarity)}</a>` : percent(similarity)}</td>
        </tr>`,
    );
  return markup`
    ${rows.length < total && markup`<p>${words.listed(rows.length)}</p>`}
    ${cards.size < total && markup`<p>${words.shown(cards.size)}</p>`}
    ${cards.size > 0 && markup`<p class="soft jump">${words.follow}</p>`}
    <table>
      <thead><tr><th>${words.first}</th><th>${words.second}</th><th class="number">${words.similarity}</th></tr></thead>
      <tbody>${rows}</tbody>
    </table>`;
}

function remarksOf({ short, common, cut }: Similarity, { words, student }: View): Content {
  const naming = (text: string, names: string[]): Content =>
    names.length > 0 &&
    markup`<p>${text}</p><ul class="names">${names.map((name) => markup`<li>${student(name)}</li>`)}</ul>`;
  return [
    short.length > 0 && markup`<p>${words.short(short.length)}</p>`,
    naming(words.common(common.length), common),
    naming(words.cut, cut),
  ];
}

function findingsOf(result: Similarity, section: number, cards: Cards, view: View): Markup {
  const { words } = view;
  if (result.submissions < 2) return markup`<p>${words.tooFew}</p>`;
  const { shared, partner, ignored, why } = words.legend;
  return markup`
    <p>${words.found(result.submissions, result.total, percent(THRESHOLD))}</p>
    ${result.total > 0 && pairsOf(result, section, cards, view)}
    ${remarksOf(result, view)}
    ${cards.size > 0 && markup`<p><mark class="hue-1">${shared}</mark> ${partner} <i>${ignored}</i> ${why}</p>`}
    ${[...cards].sort(([a], [b]) => a - b).map(([, own]) => own)}`;
}

/** Goes below an `<h1>`, on a page that has the style of `page` and `SIMILARITY_STYLE`. */
export function similarityBody(
  sections: SimilaritySection[],
  { language, hrefOf }: SimilarityOptions,
): Markup {
  const words = WORDS[language];
  const view: View = {
    words,
    student: (name) => (hrefOf ? markup`<a href="${hrefOf(name)}">${name}</a>` : name),
  };
  const cards = cardsOf(sections, view);
  const parts = sections.map(
    ({ exercise, result }, section) => markup`
      <section id="${idOf(section)}">
        <h2>${exercise || words.pairs}</h2>
        ${findingsOf(result, section, cards[section]!, view)}
      </section>`,
  );
  const contents = sections.map(
    ({ exercise, result }, section) =>
      markup`<li><a href="#${idOf(section)}">${exercise}</a> (${words.pairCount(result.total)})</li>`,
  );
  return markup`
    <div class="similarity">
      <p class="note warning">${words.caution}</p>
      <p class="soft">${words.method}</p>
      ${sections.length > 1 && markup`<ul>${contents}</ul>`}
      ${sections.length === 0 ? markup`<p>${words.noExercises}</p>` : parts}
    </div>`;
}

/** One file that needs nothing else. */
export function renderSimilarity(
  sections: SimilaritySection[],
  { title, ...options }: SimilarityOptions & { title: string },
): string {
  return page(
    options.language,
    title,
    [markup`<h1>${title}</h1>`, similarityBody(sections, options)],
    SIMILARITY_STYLE,
  );
}
