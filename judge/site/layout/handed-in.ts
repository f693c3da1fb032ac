// The files of a hand-in that its feedback does not show.
import path from "node:path";
import { SOURCE_FILE } from "../../analysis/source-file.ts";
import { isNamedAnswers } from "../../hand-in/enclosures.ts";
import { type Content, Markup, markup } from "../../report/html/markup.ts";
import { excerpt } from "../../value/show.ts";
import { withQuery } from "../http/addresses.ts";
import type { RequestContext } from "../http/context.ts";
import type { HandedInFile } from "../models/handed-in.ts";
import { link } from "./parts.ts";

/** What is left out is in the download. */
const MAX_LINES = { file: 2000, all: 10_000 };
const PICTURE = /\.(png|jpe?g|gif|webp)$/i;
/** Text that no person wrote, or that only looks like text. */
const NOT_FOR_READING = /\.(svg|pdf|map|lock|rtf|min\.\w+)$|-lock\.\w+$/i;
const FOR_MARKERS = /\.([cm]?[jt]sx?|html?|s?css|md|txt)$/i;

interface FileList {
  submission: string;
  files: HandedInFile[];
  /** The feedback above it shows no file. */
  isAll: boolean;
  /** A marker gets what a student wrote unfolded. */
  isForMarker: boolean;
  commented: string[];
  belowLine: (file: string, line: number) => Content;
}

const isReadable = ({ name, text }: HandedInFile): boolean =>
  text !== undefined && !NOT_FOR_READING.test(name);
const isWritten = (file: HandedInFile): boolean =>
  isReadable(file) && FOR_MARKERS.test(file.name) && !isNamedAnswers(file.name);
/** Code comes first, and pictures last. */
const rankOf = (file: HandedInFile): number =>
  isWritten(file) ? Number(!SOURCE_FILE.test(file.name)) : /\.(pdf|docx?|odt)$/i.test(file.name) ? 2 : 3;

export function otherFiles(
  { words }: RequestContext,
  { submission, files, isAll, isForMarker, commented, belowLine }: FileList,
): Content {
  const { attempts } = words;
  let room: number = MAX_LINES.all;
  const listing = (file: HandedInFile): Content => {
    const { name, text = "" } = file;
    const href = withQuery(`/attempts/${submission}/file`, { name });
    if (PICTURE.test(name)) return markup`<p><img src="${href}" alt="${name}" loading="lazy"></p>`;
    const lines = isReadable(file) ? text.replace(/\n$/, "").split("\n") : undefined;
    const shown = lines?.slice(0, Math.min(MAX_LINES.file, room)) ?? [];
    room -= shown.length;
    const rows = shown.map(
      (line, index) =>
        markup`<div class="row"><span>${index + 1}</span><code>${excerpt(line, 1000)}</code></div>${belowLine(name, index + 1)}`,
    );
    return [
      shown.length > 0 && markup`<div class="source" data-file="${name}">${rows}</div>`,
      shown.length !== lines?.length &&
        markup`<p class="soft">${attempts.notShown} ${link(href, words.download(path.basename(name)))}</p>`,
    ];
  };
  const sorted = files.toSorted((a, b) => rankOf(a) - rankOf(b));
  const isOpen = (file: HandedInFile): boolean =>
    commented.includes(file.name) || (isForMarker && rankOf(file) < 3);
  const fileBox = (file: HandedInFile, index: number): Markup =>
    markup`<details class="card handed-in" id="file-${index}"${isOpen(file) && markup` open`}><summary><code>${file.name}</code> <span class="soft">${attempts.size(file.bytes)}</span></summary>${listing(file)}</details>`;
  const jumps =
    isForMarker &&
    sorted.length > 1 &&
    sorted.map((file, index) => isOpen(file) && link(`#file-${index}`, path.basename(file.name)));
  return [
    files.length > 0 && [
      markup`<p class="soft file-links"><span>${(isAll ? attempts.allFiles : attempts.otherFiles)(files.length)}</span>${jumps}</p>`,
      sorted.map(fileBox),
    ],
    markup`<p class="screen-only"><a href="/attempts/${submission}/files.zip" download>${attempts.downloadAll}</a></p>`,
  ];
}
