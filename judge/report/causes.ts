// What every view needs to show a report's causes.
import { excerpt } from "../value/show.ts";
import type { Annotation, Cause, Report } from "./schema.ts";
import type { View } from "./view.ts";
import { visible } from "./visible.ts";

const QUOTED_LENGTH = 160;

export type CausePlace = Pick<Cause, "file" | "line" | "column">;

export function sourceAt({ file, line }: CausePlace, files: View["files"]): string | undefined {
  return files.find(({ name }) => name === file)?.text?.split("\n", line)[line - 1];
}

/** The line with its number, such as `4 │ return age > 18;`. Empty where the code is not at hand. */
export function quotedLine(place: CausePlace, files: View["files"]): string {
  const code = excerpt(sourceAt(place, files) ?? "", QUOTED_LENGTH, place.column).trim();
  return code && `${place.line} │ ${visible(code)}`;
}

/** The annotations, without the error of the compiler that a cause on its line puts in other words. */
export function annotationsBesideCauses({ annotations, causes = [], status }: Report): Annotation[] {
  if (status !== "compilation error") return annotations;
  const retold = causes.map(
    ({ file, line, column }) =>
      annotations
        .filter((own) => own.severity === "error" && own.file === file && own.line === line)
        .sort((a, b) => Math.abs(a.column - column) - Math.abs(b.column - column))[0],
  );
  return annotations.filter((own) => !retold.includes(own));
}

export function causeWithLine(cause: Cause, files: View["files"]): string {
  return `${visible(cause.text)}\n${quotedLine(cause, files)}`.trim();
}

/** A paragraph for each cause and clue, for the formats that hold only plain text. */
export function causeParagraphs({ report: { causes = [], clues = [] }, words, files }: View): string[] {
  return [
    ...causes.map(
      (cause) => `${words.view.cause} (${visible(cause.file)}:${cause.line}): ${causeWithLine(cause, files)}`,
    ),
    ...clues.map(({ text }) => `${words.view.clue}: ${visible(text)}`),
  ];
}
