// The lines under the editor: the first error in the code, what is under way, and what went wrong.
import type { AssistAnswer, EditorWords } from "../protocol.ts";
import type { CodeEditor } from "./code-editor.ts";
import { element, errorNote, made, pause } from "./dom.ts";
import { Failure, whenReached } from "./requests.ts";

/** The next request may succeed at once, and the student must still learn that theirs did not. */
const READING_MILLISECONDS = 15_000;

/** A finger cannot hover over an underline. */
export function showFirstError(
  answer: AssistAnswer | undefined,
  editor: CodeEditor,
  words: EditorWords,
): void {
  const { errors, unused = [] } = answer ?? {};
  const [strip, first] = [element<HTMLButtonElement>("problem"), errors?.[0]];
  const namesFile = Object.keys(editor.files).length > 1;
  const more = errors && errors.length > 1 ? ` (+${errors.length - 1})` : "";
  strip.replaceChildren(
    ...(first
      ? [
          made(
            "b",
            first.severity,
            `${namesFile ? `${first.file}:` : `${words.line} `}${first.line}${more}:`,
          ),
          ` ${first.text.split("\n")[0]}`,
        ]
      : [unused.includes(editor.current) ? words.unused : errors ? words.noErrors : words.notChecked]),
  );
  strip.disabled = !first;
  // oxlint-disable-next-line prefer-add-event-listener -- it replaces the last one
  strip.onclick = () => editor.goTo(first!);
}

/** Without an offer, it withdraws the last one. */
export function offerWayBack(offer?: { text: string; go: () => void }): void {
  const notice = element("replaced");
  notice.hidden = !offer;
  notice.querySelector("span")!.textContent = offer?.text ?? "";
  // oxlint-disable-next-line prefer-add-event-listener -- it replaces the last one
  notice.querySelector("button")!.onclick = offer?.go ?? null;
}

export function showProgress(text: string): void {
  element("progress").className = "";
  element("progress").textContent = text;
}

/** For a screen reader only, since the eye sees the feedback itself. */
export function announce(text: string): void {
  element("progress").className = "unseen";
  element("progress").textContent = text;
}

export function clearError(): void {
  element("error").replaceChildren();
}

export function showError(error: unknown, words: EditorWords): void {
  const isSignedOut = error instanceof Failure && error.status === 401;
  const note = errorNote(isSignedOut ? `${words.signedOut} ` : (error as Error).message);
  const href = `/sign-in?${new URLSearchParams({ next: location.pathname + location.search })}`;
  if (isSignedOut)
    note.append(Object.assign(document.createElement("a"), { href, textContent: words.signIn }));
  if (element("error").textContent !== note.textContent) element("error").replaceChildren(note);
  if (error instanceof Failure && error.status === 0)
    void Promise.all([whenReached(), pause(READING_MILLISECONDS)]).then(() => note.remove());
}
