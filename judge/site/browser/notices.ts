// The two lines under the editor: what is under way, and what went wrong.
import type { EditorWords } from "../protocol.ts";
import { element, errorNote } from "./dom.ts";
import { Failure } from "./requests.ts";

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
}
