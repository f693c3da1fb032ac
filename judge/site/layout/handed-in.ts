// The files of a hand-in that its feedback does not show.
import path from "node:path";
import { type Content, Markup, markup } from "../../report/html/markup.ts";
import { excerpt } from "../../value/show.ts";
import { withQuery } from "../http/addresses.ts";
import type { RequestContext } from "../http/context.ts";
import type { HandedInFile } from "../models/handed-in.ts";
import type { SubmissionRow } from "../store/tables.ts";
import { link } from "./parts.ts";

/** Of one file. The download has it all. */
const MAX_LINES = 2000;

function listing(
  { words }: RequestContext,
  href: string,
  { name, text }: HandedInFile,
  belowLine: (file: string, line: number) => Content,
): Content {
  if (/\.(png|jpe?g|gif|webp)$/i.test(name))
    return markup`<p><img src="${href}" alt="${name}" loading="lazy"></p>`;
  if (text === undefined || /\.pdf$/i.test(name))
    return markup`<p>${link(href, words.download(path.basename(name)), "button")}</p>`;
  const lines = text.replace(/\n$/, "").split("\n");
  const rows = lines
    .slice(0, MAX_LINES)
    .map(
      (line, index) =>
        markup`<div class="row"><span>${index + 1}</span><code>${excerpt(line, 1000)}</code></div>${belowLine(name, index + 1)}`,
    );
  return markup`<div class="source" data-file="${name}">${rows}</div>${lines.length > MAX_LINES && markup`<p class="soft">${words.attempts.notShown}</p>`}`;
}

export function otherFiles(
  context: RequestContext,
  { id }: SubmissionRow,
  others: HandedInFile[],
  belowLine: (file: string, line: number) => Content,
  isOpen: (file: string) => boolean,
): Content {
  const { attempts } = context.words;
  const fileBox = (file: HandedInFile): Markup =>
    markup`<details class="card file"${isOpen(file.name) && markup` open`}><summary><code>${file.name}</code> <span class="soft">${attempts.size(file.bytes)}</span></summary>${listing(context, withQuery(`/attempts/${id}/file`, { name: file.name }), file, belowLine)}</details>`;
  return [
    others.length > 0 && [
      markup`<p class="soft">${attempts.otherFiles(others.length)}</p>`,
      others.map(fileBox),
    ],
    markup`<p class="screen-only"><a href="/attempts/${id}/files.zip" download>${attempts.downloadAll}</a></p>`,
  ];
}
