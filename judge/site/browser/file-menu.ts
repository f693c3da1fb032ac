// Adds, opens, renames and deletes the editor's files.
import { SOURCE_FILE } from "../../analysis/source-file.ts";
import { type EditorFiles, MAX_EDITOR_BYTES, areSameFiles, fitsInEditor } from "../editor-files.ts";
import type { EditorSetup } from "../protocol.ts";
import { onFilesChosen } from "./chosen-files.ts";
import { element } from "./dom.ts";
import { ask } from "./requests.ts";
import { languageIn, starterIn, withFileRenamed } from "./starter.ts";
import type { Workbench } from "./workbench.ts";

const PART = String.raw`[\p{L}\p{N}_][\p{L}\p{M}\p{N}_ .()-]{0,60}`;
/** The judge reads these two as something else than code. */
const NAME = new RegExp(String.raw`^(?!.*\.zip$|answers\.ya?ml$)(${PART}/)*${PART}\.\w+$`, "iu");

export function enableFileMenu(workbench: Workbench, setup: EditorSetup): void {
  const { editor } = workbench;
  const { words } = setup;
  const menu = element<HTMLDetailsElement>("file-menu");
  const form = element<HTMLFormElement>("file-name");
  const field = form.querySelector("input")!;
  let renamed: string | undefined;

  function askName(own: string | undefined): void {
    renamed = own;
    form.hidden = false;
    field.value = own ?? editor.current.replace(/[^/]*$/, "");
    field.setCustomValidity("");
    field.focus();
  }

  function useName(event: Event): void {
    event.preventDefault();
    const name = field.value
      .trim()
      .normalize()
      .replaceAll("\\", "/")
      .replace(/^\.?\//, "");
    const clashes = (own: string): boolean =>
      [`${own}/`, `${name}/`].some((one, index, both) =>
        one.toLowerCase().startsWith(both[1 - index]!.toLowerCase()),
      );
    const isTaken = Object.keys(editor.files).some((own) => own !== renamed && clashes(own));
    field.setCustomValidity(!NAME.test(name) ? words.unfitName : isTaken ? words.takenName : "");
    if (!field.reportValidity()) return;
    workbench.change(
      renamed ? withFileRenamed(editor.files, renamed, name) : { ...editor.files, [name]: "" },
      name,
    );
    form.reset();
  }

  /** A zip is a whole project. Loose files join the others, or take the place of a starter of one file. */
  async function open(chosen: EditorFiles): Promise<void> {
    const { files } = await ask<{ files: EditorFiles }>("/editor-files", {
      exercise: setup.exercise,
      files: chosen,
    });
    const [names, held] = [Object.keys(files), editor.files];
    const isUntouched =
      Object.keys(held).length === 1 && areSameFiles(held, starterIn(setup, languageIn(held)));
    const isWhole =
      Object.keys(chosen).some((name) => /\.zip$/i.test(name)) ||
      (isUntouched && !setup.project && names.some((name) => SOURCE_FILE.test(name)));
    const all = { ...(!isWhole && held), ...files };
    if (!fitsInEditor(all)) throw new Error(words.tooLargeToEdit);
    workbench.replace(all, isWhole ? undefined : names[0]);
  }

  element("add-file").addEventListener("click", () => askName(undefined));
  element("rename-file").addEventListener("click", () => askName(editor.current));
  element("open-file").addEventListener("click", () => element("opened-files").click());
  element("delete-file").addEventListener("click", () => {
    const { [editor.current]: _, ...rest } = editor.files;
    workbench.replace(rest, undefined, `${words.deleted} ${editor.current}`);
  });
  onFilesChosen(
    element("opened-files"),
    { bytes: MAX_EDITOR_BYTES, text: words.tooLargeToEdit },
    words,
    open,
  );
  field.addEventListener("input", () => field.setCustomValidity(""));
  form.addEventListener("submit", useName);
  form.addEventListener("reset", () => ((form.hidden = true), editor.focus()));
  form.addEventListener("keydown", ({ key }) => key === "Escape" && form.reset());
  menu.addEventListener("keydown", ({ key }) => {
    if (key !== "Escape") return;
    menu.open = false;
    menu.querySelector("summary")!.focus();
  });
  document.addEventListener("click", ({ target }) => (menu.open &&= target === menu.firstElementChild));
}
