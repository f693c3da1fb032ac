import type { Messages } from "../../messages/catalogue.ts";
import { excerpt } from "../../value/show.ts";
import { type CausePlace, annotationsBesideCauses } from "../causes.ts";
import type { Annotation, Cause } from "../schema.ts";
import type { View } from "../view.ts";
import { causeText } from "./cause-text.ts";
import type { Headings } from "./headings.ts";
import { type Content, type Markup, markup } from "./markup.ts";

const SHOWN_CODE = { lines: 3000, characters: 200_000, lineLength: 1000, quotedLength: 160 };

/** What a page adds under a line of the code, such as a teacher's comment. */
export type BelowLine = (file: string, line: number) => Content;

interface ShownFile {
  name: string;
  lines: string[];
  isCut: boolean;
}

/** The student's code as the page lists it, and the links into it. */
export class Listing {
  private readonly files: ShownFile[];
  private readonly entry: string | undefined;
  private readonly annotations: Annotation[];
  private readonly causes: Cause[];
  private readonly words: Messages;

  constructor(
    { report, files, words }: View,
    private readonly outline: Headings,
    private readonly belowLine?: BelowLine,
  ) {
    const { entry, causes = [] } = report;
    const readable = files.filter(({ text }) => text !== undefined);
    this.files = readable
      .toSorted((a, b) => Number(b.name === entry) - Number(a.name === entry))
      .map(({ name, text = "" }) => {
        const lines = text.slice(0, SHOWN_CODE.characters / readable.length).split("\n", SHOWN_CODE.lines);
        return { name, lines, isCut: lines.join("\n").length < text.length };
      });
    this.entry = entry;
    this.annotations = annotationsBesideCauses(report);
    this.causes = causes;
    this.words = words;
  }

  /** The line's number as a link, and its code. Only the place is given if the line is not listed. */
  quote(place: CausePlace): Markup {
    const code = this.codeAt(place);
    if (code === undefined) return markup`<p class="place">${this.placeOf(place)}</p>`;
    const shown = excerpt(code, SHOWN_CODE.quotedLength, place.column).trim();
    const target = this.lineId(place.file, place.line);
    return markup`<p class="place"><a href="#${target}">${this.placeOf(place)}</a> <code>${shown}</code></p>`;
  }

  link(): Content {
    const target = this.outline.id("code");
    return (
      this.files.length > 0 &&
      markup`<p class="screen-only"><a href="#${target}">${this.words.view.toCode}</a></p>`
    );
  }

  /** `toldAbove` need no note here if there is no line to put it under. */
  render(toldAbove: Annotation[]): Content {
    const unplaced = this.annotations.filter(
      (own) => this.codeAt(own) === undefined && !toldAbove.includes(own),
    );
    if (this.files.length + unplaced.length === 0) return false;
    return [
      this.outline.heading(1, "part", this.words.view.code, "code"),
      unplaced.map((own) => this.note(own, this.placeOf(own))),
      this.files.map((file) => this.card(file)),
    ];
  }

  private card({ name, lines, isCut }: ShownFile): Markup {
    const { view } = this.words;
    const rows = lines.map((line, index) => {
      const isHere = (own: CausePlace): boolean => own.file === name && own.line === index + 1;
      const place = view.line(index + 1);
      const notes = [
        ...this.causes
          .filter(isHere)
          .map((own) => markup`<p class="note error"><b>${view.cause}, ${place}:</b> ${causeText(own)}</p>`),
        ...this.annotations.filter(isHere).map((own) => this.note(own, place)),
      ];
      const below = this.belowLine?.(name, index + 1);
      if (!line && index === lines.length - 1 && notes.length === 0) return below;
      const attributes = markup`class="row${notes.length > 0 && " noted"}" id="${this.lineId(name, index + 1)}"`;
      return markup`
        <div ${attributes}><span>${index + 1}</span><code>${excerpt(line, SHOWN_CODE.lineLength)}</code></div>
        ${notes}${below}`;
    });
    return markup`
      <p class="file">${name}${name === this.entry && markup` <span class="tag">${view.gradedFile}</span>`}</p>
      <div class="card source" data-file="${name}">${rows}</div>
      ${isCut && markup`<p class="soft">${view.codeCut}</p>`}`;
  }

  private note({ severity, text }: Annotation, place: string): Markup {
    return markup`<p class="note ${severity}"><b>${this.words.severity[severity]}, ${place}:</b> ${text}</p>`;
  }

  private codeAt({ file, line }: CausePlace): string | undefined {
    return this.files.find(({ name }) => name === file)?.lines[line - 1];
  }

  private placeOf({ file, line, column }: CausePlace): string {
    const isListed = this.files.some(({ name }) => name === file);
    // A fault of a whole file or folder is noted at its very start.
    if (!isListed && line === 1 && column === 1) return file;
    const number = this.words.view.line(line);
    return isListed && this.files.length === 1 ? number : `${file}, ${number}`;
  }

  private lineId(file: string, line: number): string {
    return this.outline.id(`file-${this.files.findIndex(({ name }) => name === file)}-line-${line}`);
  }
}
