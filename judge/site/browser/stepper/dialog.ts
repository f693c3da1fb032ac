// The stepper's own view, over the exercise's page.
import type { TraceAnswer } from "../../stepping-protocol.ts";
import { endingTexts } from "../../../report/trace/sentences.ts";
import { errorNote, made } from "../dom.ts";
import { Stepper } from "./stepper.ts";
import { words } from "./words.ts";

export class StepperDialog {
  private readonly dialog = made("dialog", "stepper") as HTMLDialogElement;
  private readonly status = made("div", "stepper-status", made("p", "busy", words.recording));
  private stepper: Stepper | undefined;

  constructor(opener: HTMLElement) {
    const { dialog, status } = this;
    const title = Object.assign(made("h2", "", words.title), { id: "stepper-title" });
    const close = made("button", "", words.close);
    close.addEventListener("click", () => dialog.close());
    status.setAttribute("role", "status");
    dialog.setAttribute("aria-labelledby", title.id);
    dialog.append(made("div", "stepper-head", title, close), status);
    dialog.addEventListener("keydown", (event) => {
      // The page's own shortcuts would hand in the code behind this view.
      event.stopPropagation();
      this.stepper?.hearKey(event);
    });
    dialog.addEventListener("close", () => {
      this.stepper?.close();
      dialog.remove();
      opener.focus();
    });
    document.body.append(dialog);
    dialog.showModal();
  }

  async show(recording: Promise<TraceAnswer>): Promise<void> {
    const { trace, refusal } = await recording.catch((error: Error): TraceAnswer => ({
      refusal: error.message,
    }));
    if (!this.dialog.open) return;
    if (!trace) return this.status.replaceChildren(errorNote(refusal!));
    if (trace.steps.length === 0)
      return this.status.replaceChildren(...endingTexts(trace, words).map((text) => made("p", "note", text)));
    this.status.remove();
    this.stepper = new Stepper(trace, this.dialog);
  }
}
