// A tab for each file in the editor.
import type { EditorWords } from "../protocol.ts";
import type { CodeEditor } from "./code-editor.ts";
import { element, made } from "./dom.ts";
import { enableArrowKeys } from "./panels.ts";

const list = element("file-tabs");
const tabs = (): HTMLElement[] => [...list.querySelectorAll("button")];

export function showTabs(editor: CodeEditor, words: EditorWords): void {
  const names = Object.keys(editor.files);
  if (
    tabs()
      .map(({ textContent }) => textContent)
      .join("\0") !== names.join("\0")
  )
    list.replaceChildren(
      ...names.map((name, index) =>
        Object.assign(made("button", "", name), { type: "button", role: "tab", id: `file-tab-${index}` }),
      ),
    );
  for (const [index, tab] of tabs().entries()) {
    const name = names[index]!;
    const [isShown, isFaulty] = [name === editor.current, names.length > 1 && editor.hasErrorsIn(name)];
    Object.assign(tab, {
      ariaSelected: String(isShown),
      ariaLabel: isFaulty ? `${name}, ${words.hasErrors}` : null,
      className: isFaulty ? "faulty" : "",
      tabIndex: isShown ? 0 : -1,
    });
    if (isShown) element("editor").setAttribute("aria-labelledby", tab.id);
  }
  element("delete-file").hidden = names.length === 1;
}

export function enableTabs(editor: CodeEditor): void {
  enableArrowKeys(list, (tab) => editor.show(tab.textContent!));
}
