import {
  type AttemptAnswer,
  type EditorCode,
  type EditorSetup,
  type LineMark,
  type StandingAnswer,
  type TrialAnswer,
  fileNameFor,
} from "../protocol.ts";
import { AnswerForm } from "./answers.ts";
import { Assist } from "./assist.ts";
import { CodeEditor } from "./code-editor.ts";
import { element, made, pause, randomId } from "./dom.ts";
import { Drafts, type TellKeeping } from "./drafts.ts";
import type { MarkSource } from "./marks.ts";
import { announce, clearError, offerWayBack, showFirstError, showProgress, showError } from "./notices.ts";
import { addCauses, bringIntoView, fill, showPanel } from "./panels.ts";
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
  private readonly assist: Assist | undefined;
  /** It has changed since the last run was marked in it. */
  private isEdited = false;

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
    const file = (): { name: string; text: string } => {
      const { language, text } = this.editor.code;
      return { name: fileNameFor(language, setup.hasJsx), text };
    };
    const showErrors = (errors?: LineMark[]): void => this.showErrors(errors);
    this.assist = setup.hasAssist ? new Assist(setup.exercise, { file, showErrors }) : undefined;
    this.editor = new CodeEditor({
      hasJsx: setup.hasJsx,
      parent: element("editor"),
      code: this.allowed(this.drafts.first),
      words,
      askAbout: this.assist?.askAbout,
      onChange: () => this.noteChange(),
    });
    element<HTMLSelectElement>("language").value = this.editor.code.language;
    element("problem").hidden = !this.assist;
    this.assist?.noteChange(0);
    const { displaced } = this.drafts;
    if (displaced) offerWayBack({ text: words.fromElsewhere, go: () => void this.openDraft(displaced) });
  }

  private showErrors(errors?: LineMark[]): void {
    this.editor.mark(errors ?? [], this.isEdited ? ["typing", "run"] : ["typing"]);
    showFirstError(errors, this.setup.words, ({ line, column }) => this.editor.goTo(line, column));
  }

  /** The lines of other code would be the wrong ones. */
  private markRun(
    code: EditorCode | undefined,
    marks: LineMark[],
    replaced: MarkSource[],
    scrolls = true,
  ): void {
    const isSame = code !== undefined && this.editor.holds(code);
    this.isEdited &&= !isSame;
    this.editor.mark(isSame ? marks : [], replaced, { scrolls });
  }

  /** A draft or an attempt may be in a language that the exercise does not allow. */
  private allowed(code: EditorCode): EditorCode {
    const { languages } = this.setup;
    return languages.includes(code.language) ? code : { ...code, language: languages[0]! };
  }

  noteChange(isCopy = false): void {
    this.drafts.change(this.editor.code, isCopy);
    offerWayBack();
    this.isEdited = true;
    this.assist?.noteChange();

    element<HTMLSelectElement>("language").value = this.editor.code.language;
    this.offerShownCode();
  }

  replace(given: EditorCode): void {
    const code = this.allowed(given);
    if (this.editor.holds(code) && code.language === this.editor.code.language) return;
    const before = this.editor.code;
    this.editor.replace(code);
    this.noteChange(true);
    offerWayBack({ text: this.setup.words.replaced, go: () => this.replace(before) });
  }

  loadShown(): void {
    const { code, marks } = this.shown!.answer!;
    this.replace(code!);
    this.markRun(code, marks, ["run", "cause"]);
  }

  /** False if the editor holds other code than the feedback is about. */
  goToLine(line: number): boolean {
    const code = this.shown?.answer?.code;
    const text = code?.text.split(/\r?\n/)[line - 1];
    // They may have typed since. The line is then found by its text, if only one has that.
    const lines = this.editor.code.text.split("\n");
    const now =
      lines[line - 1] === text
        ? line - 1
        : lines.indexOf(text!) === lines.lastIndexOf(text!)
          ? lines.indexOf(text!)
          : -1;
    if (!text || now < 0) return false;
    this.editor.goTo(now + 1, text.search(/\S|$/) + 1);
    return true;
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
      bringIntoView("article", ".verdict");
    });
  }

  /** They may have handed in from another tab, or been given more time. */
  async refreshStanding(): Promise<void> {
    const query = new URLSearchParams({ exercise: this.setup.exercise });
    const answer = await ask<StandingAnswer>(`/standing?${query}`).catch(() => undefined);
    if (!answer || this.busy.size > 0) return;
    fill("facts", answer.facts);
    element("attempts-left").textContent = answer.attemptsLeft;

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
    return this.act(element("run"), async () => {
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
      showPanel("try");
      bringIntoView("#trial-result");
      this.markRun(code, answer.marks, ["run"]);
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
    element("feedback").querySelector(".causes > .busy")?.remove();
    if (summary === before.summary) return;
    // A regrade came in between, so more has changed than the causes.
    if (!summary.startsWith(before.summary)) fill("feedback", feedback);
    else addCauses(feedback);
    if (this.busy.size === 0) announce(summary);
    this.markRun(code, marks, ["run", "cause"], false);
    this.offerShownCode();
  }

  private show(answer: AttemptAnswer): void {
    const { feedback, facts, history, summary, code, marks, isDone } = answer;
    const hadFocus = element("history").contains(document.activeElement);
    fill("feedback", `<div class="fresh">${feedback}</div>`);
    fill("facts", facts);
    fill("history", history);
    element("attempts-left").textContent = answer.attemptsLeft;
    if (answer.causesPending)
      element("feedback")
        .querySelector(".causes")
        ?.append(made("p", "busy", this.setup.words.lookingForCause));

    showPanel("feedback");
    if (hadFocus) element("feedback").focus({ preventScroll: true });
    announce(isDone ? summary : "");
    this.markRun(code, marks, ["run", "cause"]);
    this.offerShownCode();
  }

  private offerShownCode(): void {
    const code = this.shown?.answer?.code;
    const button = document.querySelector<HTMLElement>("[data-load]");
    if (button && code) button.hidden = this.editor.holds(code);
  }
}
