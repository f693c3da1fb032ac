import { readBytes } from "../../files/text.ts";
import { LANGUAGES } from "../../messages/catalogue.ts";
import type { QuestionForm } from "../../plan/questions.ts";
import { Markup, markup } from "../../report/html/markup.ts";
import { standaloneFile } from "../../report/html/page.ts";
import { type RenderedStatement, renderStatement } from "../../statement/render.ts";
import { STATEMENT_STYLE } from "../../statement/style.ts";
import { type Remark, note } from "../remark.ts";
import { questionsSection } from "./questions.ts";

const STYLE = `
:root{color-scheme:light dark}
body{max-width:46rem;margin:0 auto;padding:1.5rem 1rem 3rem;font:16px/1.55 system-ui,sans-serif}
h1{margin:0 0 1rem;font-size:1.7rem;line-height:1.25}`;

function pageOf({ title, html, language = "en" }: RenderedStatement, forms: QuestionForm[]): string {
  const questions = forms.length > 0 && questionsSection(forms, language === "nl" ? "nl" : "en");
  const body = markup`<main class="statement"><h1>${title}</h1>${new Markup(html)}${questions}</main>`;
  return standaloneFile({ language, title, style: STYLE + STATEMENT_STYLE, body, hasImages: true });
}

/** A page for each language that the statement is written in. A page holds its own images. */
export function statementPages(
  folder: string,
  forms: QuestionForm[],
): { pages: Map<string, string>; notes: Remark[] } {
  const pages = new Map<string, string>();
  const notes: Remark[] = [];
  for (const language of LANGUAGES) {
    const statement = renderStatement(folder, language, {
      mediaUrl: ({ file, type }) => `data:${type};base64,${readBytes(file).toString("base64")}`,
    });
    // Questions can do without a statement.
    if (!statement.file && forms.length > 0)
      pages.set(`description.${language}.html`, pageOf({ ...statement, language }, forms));
    const name = `description${statement.language ? `.${statement.language}` : ""}.html`;
    // The page of a language that stands in for this one is made in its own turn, with its own title.
    const standsIn = LANGUAGES.some((other) => other !== language && other === statement.language);
    if (!statement.file || standsIn || pages.has(name)) continue;
    pages.set(name, pageOf(statement, forms));
    notes.push(...statement.warnings.map(({ place, text }) => note(place, text)));
  }
  if (pages.size === 0)
    notes.push(note({ file: folder }, "there is no statement in Markdown, HTML or plain text to hand out"));
  return { pages, notes };
}
