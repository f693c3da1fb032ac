// Compiles a page for the student's own browser. It gets what that page loads, and nothing else of the exercise.
import path from "node:path";
import { SOURCE_FILE, languageOf } from "../../analysis/source-file.ts";
import { locateIn } from "../../compile/locate.ts";
import type { Module, Program, Sources } from "../../compile/program.ts";
import { isRejection, submissionOf } from "../../hand-in/read.ts";
import { type Language, MESSAGES } from "../../messages/catalogue.ts";
import type { Context } from "../../plan/plan.ts";
import type { Annotation } from "../../report/schema.ts";
import type { PageFiles } from "../../value/environment.ts";
import { PACKAGE_BUNDLE, isGiven } from "../../value/given.ts";
import { PREVIEW_GLOBAL, type PagePreview, type PreviewModule } from "../../value/preview.ts";
import { compileForVisible } from "../exercise/compile-submission.ts";
import type { Exercise } from "../exercise/exercise.ts";
import { digestOf } from "../exercise/fingerprint.ts";
import { sourcesFor } from "../exercise/pick-sources.ts";
import { reactImports } from "../library/use.ts";
import { reviewRejections } from "../review/review.ts";
import type { Tools } from "../tools.ts";

export interface PreviewRequest {
  /** Texts by their names. */
  files: Record<string, string>;
  language: Language;
  /** The digest of the packages that the browser has already. */
  packages?: string;
}

export type Previewed = { page: PagePreview } | { error: Annotation };

/** A component shows nothing by itself, so its file gets the first visible case that only renders it. */
function withRender(sources: Sources, contexts: Context[]): Sources | undefined {
  const { entry, files } = sources;
  const call = contexts
    .flatMap(({ cases: [first] }) =>
      first?.action.kind === "native" ? first.action.code[languageOf(entry)] : [],
    )
    .find((code) => code.startsWith("render("));
  if (call === undefined || !SOURCE_FILE.test(entry)) return undefined;
  const added = `\n;${PREVIEW_GLOBAL}.${call}`;
  return {
    ...sources,
    files: files.map((own) => (own.name === entry ? { ...own, text: own.text + added } : own)),
  };
}

function reachedModules({ modules, page, library }: Program): Module[] {
  const names = new Set([
    modules[0]!.name,
    ...page!.scripts.map(([, name]) => name),
    ...reactImports(library).map(({ target }) => target),
  ]);
  for (const name of names)
    for (const { target } of modules.find((own) => own.name === name)?.imports ?? []) names.add(target);
  return modules.filter(({ name }) => names.has(name));
}

/** The teacher may have pages that only a hidden case opens, so only those are given that something names. */
function reachedFiles({ start, files }: PageFiles, modules: Module[]): PageFiles["files"] {
  const reached = new Set(files.filter((own) => !isGiven(own.name) || own.path === start));
  const addNamedIn = (text: string): void =>
    files.filter((own) => text.includes(path.posix.basename(own.path))).forEach((own) => reached.add(own));
  for (const { owner, code } of modules) if (owner !== "package") addNamedIn(code);
  for (const { text } of reached) addNamedIn(text);
  return files.filter((own) => reached.has(own));
}

function forBrowser(module: Module): PreviewModule {
  const { name, code, format, strict, topLevel, imports, mappings } = module;
  const lines =
    mappings === undefined
      ? undefined
      : code.split("\n").map((_, index) => locateIn(module, { line: index + 1, column: 1 })?.line ?? 0);
  return { name, code, format, strict, topLevel, imports, lines };
}

export async function preview(exercise: Exercise, request: PreviewRequest, tools: Tools): Promise<Previewed> {
  const visible = await tools.preparations.visibleFiles(exercise);
  const contexts = exercise.plan.tabs.flatMap((tab) => tab.contexts).filter(({ hidden }) => !hidden);
  const found = await sourcesFor(
    { ...exercise, library: visible.library },
    await submissionOf(request.files),
    tools,
  );
  const rendering = isRejection(found) ? undefined : withRender(found, contexts);
  const withCall = rendering && (await compileForVisible(exercise, visible, rendering, tools));
  const { program, rejections } = withCall?.program
    ? withCall
    : await compileForVisible(exercise, visible, found, tools);
  if (!program) return { error: reviewRejections(rejections, MESSAGES[request.language]).annotations[0]! };

  const modules = reachedModules(program);
  const bundle = modules.find(({ name }) => name === PACKAGE_BUNDLE)?.code;
  const digest = bundle && digestOf(bundle);
  return {
    page: {
      ...program.page!,
      files: reachedFiles(program.page!, modules),
      modules: modules.filter(({ name }) => name !== PACKAGE_BUNDLE).map(forBrowser),
      packages: digest ? { digest, code: digest === request.packages ? undefined : bundle } : undefined,
      replies: contexts[0]?.world?.network ?? [],
    },
  };
}
