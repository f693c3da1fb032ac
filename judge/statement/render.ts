import fs from "node:fs";
import path from "node:path";
import type { Root } from "hast";
import { toHtml } from "hast-util-to-html";
import { statementsIn } from "../course/find.ts";
import type { Place } from "../files/input-error.ts";
import { readText } from "../files/text.ts";
import { isFile } from "../files/tree.ts";
import { LANGUAGES, type Language } from "../messages/catalogue.ts";
import { resolveAddresses } from "./addresses.ts";
import { markFormulas, typesetFormulas } from "./formulas.ts";
import { type Media, findMedia } from "./media.ts";
import { safeTreeOf } from "./safe-tree.ts";
import { renumberHeadings, takeTitle } from "./title.ts";
import { classesOf, element, elementsIn, text } from "./tree.ts";
import { StatementWarnings } from "./warnings.ts";
import { STATEMENT_WORDS } from "./words.ts";

export interface RenderedStatement {
  /** Plain text. */
  title: string;
  /** Safe to put in a page, inside an element of the class `statement`. It does not repeat the title. */
  html: string;
  /** Undefined when the exercise has no statement. */
  file?: string;
  /** The one in the file's name, which may not be the one that was asked for. */
  language?: string;
  media: Media[];
  /** For the teacher: what could not be shown. */
  warnings: { place: Place; text: string }[];
}

interface StatementOptions {
  /** The address at which the page will find this file. */
  mediaUrl: (media: Media) => string;
}

/** In order of preference. A Python file is no statement for students, since it may hold the answer. */
const FORMATS = [".md", ".html", ".htm", ".txt"];

const formatOf = (file: string): string => path.extname(file).toLowerCase();
const languageOf = (file: string): string | undefined =>
  /^description\.(\w+)\./i.exec(path.basename(file))?.[1]?.toLowerCase();

function chooseFile(exerciseFolder: string, language: Language): string | undefined {
  // A link may stand for another statement, and for nothing else.
  const files = statementsIn(exerciseFolder)
    .filter((file) => isFile(file) && /^description\./i.test(path.basename(fs.realpathSync(file))))
    .filter((file) => FORMATS.includes(formatOf(file)))
    .sort((a, b) => FORMATS.indexOf(formatOf(a)) - FORMATS.indexOf(formatOf(b)));
  const wanted = [language, undefined, ...LANGUAGES];
  return wanted.flatMap((own) => files.filter((file) => languageOf(file) === own))[0] ?? files[0];
}

function parse(file: string, language: Language): { tree: Root; warnings: StatementWarnings } {
  const source = readText(file);
  if (formatOf(file) !== ".txt")
    return safeTreeOf({ file, source, isMarkdown: formatOf(file) === ".md" }, STATEMENT_WORDS[language]);
  const plain = element("pre", { className: ["plain"] }, [text(source.trimEnd())]);
  return { tree: { type: "root", children: [plain] }, warnings: new StatementWarnings(file, source) };
}

function tidy(tree: Root): void {
  renumberHeadings(tree);
  for (const node of elementsIn(tree)) {
    if (classesOf(node).length === 0) delete node.properties.className;
    // A long line scrolls, which must work by keyboard too.
    if (node.tagName === "pre") node.properties.tabIndex = 0;
  }
}

/** Safe HTML for a question or a rubric's item. It can link to other sites, and has no files of its own. */
export function renderMarkdown(source: string): string {
  const [file, words] = ["testplan.yaml", STATEMENT_WORDS.en];
  const { tree, warnings } = safeTreeOf({ file, source, isMarkdown: true }, words);
  markFormulas(tree);
  typesetFormulas(tree, file, warnings.warn);
  resolveAddresses(tree, { words, use: () => undefined });
  tidy(tree);
  return toHtml(tree).trim();
}

/** An exercise's statement in this language, or else in one that it has. */
export function renderStatement(
  exerciseFolder: string,
  language: Language,
  { mediaUrl }: StatementOptions,
): RenderedStatement {
  const file = chooseFile(exerciseFolder, language);
  if (!file) {
    const title = takeTitle({ type: "root", children: [] }, exerciseFolder, language);
    return { title, html: "", media: [], warnings: [] };
  }
  const written = languageOf(file);
  const wordsLanguage = LANGUAGES.find((own) => own === written) ?? language;
  const { tree, warnings } = parse(file, wordsLanguage);
  const { warn } = warnings;
  const used = new Map<string, { media: Media; url: string }>();
  const use = (address: string, mustBeImage: boolean): ReturnType<typeof used.get> => {
    const found = findMedia(exerciseFolder, file, address);
    const media =
      typeof found !== "string" && mustBeImage && !found.type.startsWith("image/") ? "it is no image" : found;
    if (typeof media === "string")
      return void warn(address, `${address.slice(0, 200)} is left out: ${media}`);
    if (!used.has(media.name)) used.set(media.name, { media, url: mediaUrl(media) });
    return used.get(media.name);
  };

  markFormulas(tree);
  const title = takeTitle(tree, exerciseFolder, language);
  typesetFormulas(tree, file, warn);
  resolveAddresses(tree, { words: STATEMENT_WORDS[wordsLanguage], use });
  tidy(tree);
  const media = [...used.values()].map((own) => own.media);
  return { title, html: toHtml(tree).trim(), file, language: written, media, warnings: warnings.all };
}
