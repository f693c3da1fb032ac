// The script of an exercise's page.
import { type EditorCode, type EditorSetup, fileNameFor } from "../protocol.ts";
import { enableDivider } from "./divider.ts";
import { element } from "./dom.ts";
import { showError } from "./notices.ts";
import { enablePanels } from "./panels.ts";
import { saveAll } from "./saving.ts";
import { enableStepping } from "./stepper/stepping.ts";
import { withoutTypes } from "./without-types.ts";
import { type SentFiles, Workbench } from "./workbench.ts";

const REFRESH_MILLISECONDS = 60_000;

const setup: EditorSetup = JSON.parse(element("workbench").dataset.setup!);
const workbench = new Workbench(setup);
const { editor } = workbench;
const language = element<HTMLSelectElement>("language");
const picker = element<HTMLInputElement>("files");
const trial = document.querySelector<HTMLFormElement>("#trial");

/** As bytes, since the judge knows more encodings than a browser tries. */
function base64Of(file: File): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.addEventListener("load", () => resolve(String(reader.result).replace(/^[^,]*,?/, "")));
    reader.addEventListener("error", () => reject(reader.error));
    reader.readAsDataURL(file);
  });
}

async function submitChosenFiles(): Promise<void> {
  const chosen = [...picker.files!];
  if (chosen.reduce((sum, { size }) => sum + size, 0) > setup.maxBytes) throw new Error(setup.words.tooLarge);
  const files: SentFiles = {};
  for (const file of chosen) files[file.name] = { base64: await base64Of(file) };
  if (chosen.length > 0) await workbench.submit(files);
}

function starterIn(wanted: EditorCode["language"]): EditorCode {
  const { text = "", language: written } =
    setup.starters.find((own) => own.language === wanted) ?? setup.starters[0] ?? {};
  return {
    text: written === "typescript" && wanted !== written ? withoutTypes(text) : text,
    language: wanted,
  };
}

element("submit").addEventListener("click", () => workbench.submit());
element("upload").addEventListener("click", () => picker.click());
element("restart").addEventListener("click", () => workbench.replace(starterIn(editor.code.language)));
picker.addEventListener("change", async () => {
  await submitChosenFiles().catch((error: unknown) => showError(error, setup.words));
  picker.value = "";
});
language.addEventListener("change", () => {
  const wanted = language.value as EditorCode["language"];
  if (editor.holds(starterIn(editor.code.language))) return workbench.replace(starterIn(wanted));
  editor.setLanguage(wanted);
  workbench.noteChange();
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
  const [, line] =
    /-file-0-line-(\d+)$/.exec(control?.closest(".cause") ? (control.getAttribute("href") ?? "") : "") ?? [];
  if (line && workbench.goToLine(Number(line))) event.preventDefault();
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
enableDivider();
enableStepping(setup.exercise, () => ({
  [fileNameFor(editor.code.language, setup.hasJsx)]: editor.code.text,
}));

const refresh = (): void => void (document.hidden || workbench.refreshStanding());
setInterval(refresh, REFRESH_MILLISECONDS);
addEventListener("focus", refresh);
document.addEventListener("visibilitychange", refresh);
if (setup.attempt) void workbench.showAttempt(setup.attempt);
