// The script of an exercise's page.
import type { SourceLanguage } from "../../analysis/source-file.ts";
import { areSameFiles } from "../editor-files.ts";
import type { EditorSetup } from "../protocol.ts";
import { onFilesChosen } from "./chosen-files.ts";
import { enableDivider } from "./divider.ts";
import { element } from "./dom.ts";
import { enableFileMenu } from "./file-menu.ts";
import { enableTabs } from "./file-tabs.ts";
import { enablePanels } from "./panels.ts";
import { saveAll } from "./saving.ts";
import { inLanguage, languageIn, starterIn } from "./starter.ts";
import { enableStepping } from "./stepper/stepping.ts";
import { Workbench } from "./workbench.ts";

const REFRESH_MILLISECONDS = 60_000;

const setup: EditorSetup = JSON.parse(element("workbench").dataset.setup!);
const workbench = new Workbench(setup);
const { editor } = workbench;
const language = element<HTMLSelectElement>("language");
const picker = element<HTMLInputElement>("files");
const trial = document.querySelector<HTMLFormElement>("#trial");

element("submit").addEventListener("click", () => workbench.submit());
element("upload").addEventListener("click", () => picker.click());
element("restart").addEventListener("click", () =>
  workbench.replace(starterIn(setup, languageIn(editor.files))),
);
onFilesChosen(picker, { bytes: setup.maxBytes, text: setup.words.tooLarge }, setup.words, (files) =>
  workbench.submit(files),
);
language.addEventListener("change", () => {
  const [{ files }, wanted] = [editor, language.value as SourceLanguage];
  if (areSameFiles(files, starterIn(setup, languageIn(files)))) workbench.replace(starterIn(setup, wanted));
  else workbench.change(inLanguage(files, wanted));
});
trial?.addEventListener("submit", (event) => {
  event.preventDefault();
  const fields = new FormData(trial);
  void workbench.tryOut(String(fields.get("call")), String(fields.get("stdin")));
});
document.querySelector("#run")?.addEventListener("click", () => trial!.requestSubmit());
trial?.addEventListener("keydown", (event) => {
  const isPlainEnter = event.key === "Enter" && !event.shiftKey && !event.ctrlKey && !event.metaKey;
  if (!isPlainEnter || event.target !== trial.elements.namedItem("call")) return;
  event.preventDefault();
  trial.requestSubmit();
});
element("workbench").addEventListener("click", (event) => {
  const control = (event.target as HTMLElement).closest<HTMLElement>("a, button");
  const { attempt, draft, load, call } = control?.dataset ?? {};
  const cause = control?.closest(".cause");
  const [, line] = (cause && /-file-\d+-line-(\d+)$/.exec(control!.getAttribute("href") ?? "")) ?? [];
  if (line && workbench.goToCause(Number(line), cause!.textContent!)) event.preventDefault();
  if (call) {
    (trial!.elements.namedItem("call") as HTMLTextAreaElement).value = call;
    trial!.requestSubmit();
  }

  if (load !== undefined) workbench.loadShown();
  if (draft) void workbench.openDraft(draft);
  if (!attempt || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  void workbench.showAttempt(attempt);
});
document.addEventListener("keydown", (event) => {
  if (!(event.ctrlKey || event.metaKey) || event.altKey || !["Enter", "s"].includes(event.key)) return;
  event.preventDefault();
  if (event.repeat) return;
  if (event.key === "s") void saveAll();
  // Whoever is typing a try-out does not mean to spend an attempt.
  else if (event.shiftKey || trial?.contains(event.target as Node)) trial?.requestSubmit();
  else if (!element("submit").hidden) void workbench.submit();
});

enablePanels();
enableTabs(editor);
enableFileMenu(workbench, setup);
enableDivider();
enableStepping(setup.exercise, () => editor.files);

const refresh = (): void => void (document.hidden || workbench.refreshStanding());
setInterval(refresh, REFRESH_MILLISECONDS);
addEventListener("focus", refresh);
document.addEventListener("visibilitychange", refresh);
if (setup.attempt) void workbench.showAttempt(setup.attempt);
