import {
  type AttemptAnswer,
  type EditorCode,
  type EditorSetup,
  type StandingAnswer,
  type TrialAnswer,
  fileNameFor,
} from "../protocol.ts";
import { AnswerForm } from "./answers.ts";
import { CodeEditor } from "./code-editor.ts";
import { element, pause, randomId } from "./dom.ts";
import { Drafts, type TellKeeping } from "./drafts.ts";
import { announce, clearError, showProgress, showError } from "./notices.ts";
import { addCauses, fill, showPanel } from "./panels.ts";
import { Failure, ask } from "./requests.ts";
import { saveAll } from "./saving.ts";

export type SentFiles = Record<string, string | { base64: string }>;

interface Shown {
  id: string;
  answer?: AttemptAnswer;
}

const WAIT_SECONDS = 25;
const RETRY_MILLISECONDS = 2000;

const filesOf = ({ text, language }: EditorCode, { hasJsx }: EditorSetup): SentFiles => ({
  [fileNameFor(language, hasJsx)]: text,
});

const isPassing = (error: unknown): boolean =>
  error instanceof Failure && (error.status === 0 || error.status >= 500);

/** The editor, with all that can be done with its code. */
export class Workbench {
  readonly editor: CodeEditor;
  readonly drafts: Drafts<EditorCode["language"]>;
  private readonly answers: AnswerForm | undefined;
  /** The attempt that the feedback panel is for, and its answer once that has come. */
  private shown: Shown | undefined;
  /** Stays the same until the site has confirmed an attempt, so that sending it again costs no second one. */
  private key = randomId();
  private readonly busy = new Set<HTMLElement>();

  constructor(private readonly setup: EditorSetup) {
    const { words } = setup;
    const tell: TellKeeping = (keeping, failure) => {
      element("saved").textContent = words[keeping];
      if (failure?.status) showError(failure, words);
    };
    this.drafts = new Drafts(setup, tell);
    this.answers = setup.answers && new AnswerForm(element("answers"), setup, tell);
    this.editor = new CodeEditor({
      hasJsx: setup.hasJsx,
      parent: element("editor"),
      code: this.allowed(this.drafts.first),
      words,
      onChange: () => this.noteChange(),
    });
    element<HTMLSelectElement>("language").value = this.editor.code.language;
  }

  /** A draft or an attempt may be in a language that the exercise does not allow. */
  private allowed(code: EditorCode): EditorCode {
    const { languages } = this.setup;
    return languages.includes(code.language) ? code : { ...code, language: languages[0]! };
  }

  noteChange(): void {
    this.drafts.change(this.editor.code);
    element<HTMLSelectElement>("language").value = this.editor.code.language;
    this.offerShownCode();
  }

  replace(given: EditorCode): void {
    const code = this.allowed(given);
    if (this.editor.holds(code) && code.language === this.editor.code.language) return;
    this.drafts.beginAnother();
    this.editor.replace(code);
    this.noteChange();
    element("keys").textContent = this.setup.words.replaced;
  }

  loadShown(): void {
    const { code, marks } = this.shown!.answer!;
    this.replace(code!);
    this.editor.mark(marks);
  }

  submit(files: SentFiles = this.setup.hasCode ? filesOf(this.editor.code, this.setup) : {}): Promise<void> {
    return this.act(element("submit"), async () => {
      showProgress(this.setup.words.sending);
      const { id } = await ask<{ id: string }>("/attempts", {
        exercise: this.setup.exercise,
        files,
        answers: this.answers?.typed,
        key: this.key,
      });
      this.key = randomId();
      void saveAll();
      showProgress(this.setup.words.grading);
      await this.follow(id);
      // As much of the first failure as fits below the verdict, which is where a cause comes to stand.
      for (const part of ["article", ".verdict"])
        element("feedback").querySelector(part)?.scrollIntoView({ block: "nearest" });
    });
  }

  /** They may have handed in from another tab, or been given more time. */
  async refreshStanding(): Promise<void> {
    const query = new URLSearchParams({ exercise: this.setup.exercise });
    const answer = await ask<StandingAnswer>(`/standing?${query}`).catch(() => undefined);
    if (!answer || this.busy.size > 0) return;
    fill("facts", answer.facts);
    if (!element("history").contains(document.activeElement)) fill("history", answer.history);
  }

  showAttempt(id: string): Promise<void> {
    return this.act(element("history"), () => this.follow(id));
  }

  openDraft(id: string): Promise<void> {
    return this.act(element("history"), async () =>
      this.replace(
        await ask<EditorCode>(`/drafts/${id}?${new URLSearchParams({ exercise: this.setup.exercise })}`),
      ),
    );
  }

  tryOut(call: string, stdin: string): Promise<void> {
    const { code } = this.editor;
    return this.act(element("trial").querySelector("button")!, async () => {
      showProgress(this.setup.words.running);
      const { id } = await ask<{ id: string }>("/try-outs", {
        exercise: this.setup.exercise,
        files: filesOf(code, this.setup),
        call,
        stdin,
      });
      let answer: TrialAnswer;
      do answer = await ask(`/try-outs/${id}?wait=${WAIT_SECONDS}`);
      while (!answer.isDone);
      showProgress("");
      fill("trial-result", answer.html);
      element("trial-result").scrollIntoView({ block: "nearest" });
      if (this.editor.holds(code)) this.editor.mark(answer.marks);
    });
  }

  /** A second press does nothing while the first is under way. */
  private async act(control: HTMLElement, work: () => Promise<void>): Promise<void> {
    if (this.busy.has(control)) return;
    this.busy.add(control);
    if (control instanceof HTMLButtonElement) control.ariaDisabled = "true";
    clearError();
    try {
      await work();
    } catch (error) {
      showProgress("");
      showError(error, this.setup.words);
    }
    control.ariaDisabled = null;
    this.busy.delete(control);
    if (element("error").hasChildNodes()) void this.refreshStanding();
  }

  /** Waits for an attempt's verdict, also through a cut network, until the student asks for another one. */
  private async follow(id: string): Promise<void> {
    const own: Shown = (this.shown = { id });
    for (let wait = 1; this.shown === own && !own.answer?.isDone; wait = WAIT_SECONDS) {
      try {
        const answer = await ask<AttemptAnswer>(`/attempts/${id}?wait=${wait}`);
        if (this.shown === own) this.show((own.answer = answer));
      } catch (error) {
        if (!isPassing(error)) throw error;
        showProgress(this.setup.words.waitingForNetwork);
        await pause(RETRY_MILLISECONDS);
      }
    }
    void this.followCauses(own);
  }

  /** Holds up nothing and reports no trouble: the student has their verdict, and may be typing again. */
  private async followCauses(own: Shown): Promise<void> {
    while (this.shown === own && own.answer?.causesPending) {
      try {
        const answer = await ask<AttemptAnswer>(`/attempts/${own.id}?wait=${WAIT_SECONDS}&until=causes`);
        if (this.shown !== own) return;
        // The site is stopping, or it is busy.
        if (answer.causesPending) await pause(RETRY_MILLISECONDS);
        else this.showCauses(own.answer, (own.answer = answer));
      } catch (error) {
        if (!isPassing(error)) return;
        await pause(RETRY_MILLISECONDS);
      }
    }
  }

  private showCauses(before: AttemptAnswer, answer: AttemptAnswer): void {
    const { feedback, summary, code, marks } = answer;
    if (summary === before.summary) return;
    // A regrade came in between, so more has changed than the causes.
    if (!summary.startsWith(before.summary)) fill("feedback", feedback);
    else addCauses(feedback);
    if (this.busy.size === 0) announce(summary);
    if (code && this.editor.holds(code)) this.editor.mark(marks, { scrolls: false });
    this.offerShownCode();
  }

  private show({ feedback, facts, history, summary, code, marks, isDone }: AttemptAnswer): void {
    const hadFocus = element("history").contains(document.activeElement);
    fill("feedback", `<div class="fresh">${feedback}</div>`);
    fill("facts", facts);
    fill("history", history);
    showPanel("feedback");
    if (hadFocus) element("feedback").focus({ preventScroll: true });
    announce(isDone ? summary : "");
    // The lines of other code would be the wrong ones.
    this.editor.mark(code && this.editor.holds(code) ? marks : []);
    this.offerShownCode();
  }

  private offerShownCode(): void {
    const code = this.shown?.answer?.code;
    const button = document.querySelector<HTMLElement>("[data-load]");
    if (button && code) button.hidden = this.editor.holds(code);
  }
}
