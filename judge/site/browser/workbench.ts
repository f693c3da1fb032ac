import {
  type DraftContent,
  type EditorFiles,
  areSameFiles,
  draftOf,
  fileCalled,
  filesInDraft,
} from "../editor-files.ts";
import type {
  AssistAnswer,
  AttemptAnswer,
  EditorSetup,
  LineMark,
  StandingAnswer,
  TrialAnswer,
} from "../protocol.ts";
import { AnswerForm } from "./answers.ts";
import { Assist } from "./assist.ts";
import { CodeEditor } from "./code-editor.ts";
import { element, made, pause, randomId } from "./dom.ts";
import { Drafts, type TellKeeping } from "./drafts.ts";
import { showTabs } from "./file-tabs.ts";
import type { MarkSource } from "./marks.ts";
import { announce, clearError, offerWayBack, showFirstError, showProgress, showError } from "./notices.ts";
import { addCauses, bringIntoView, fill, showPanel } from "./panels.ts";
import { Preview } from "./preview.ts";
import { Failure, ask } from "./requests.ts";
import { saveAll } from "./saving.ts";
import { inLanguage, languageIn, starterIn } from "./starter.ts";

interface Shown {
  id: string;
  answer?: AttemptAnswer;
}

const WAIT_SECONDS = 25;
const RETRY_MILLISECONDS = 2000;

const isPassing = (error: unknown): boolean =>
  error instanceof Failure && (error.status === 0 || error.status >= 500);

/** The editor, with all that can be done with its code. */
export class Workbench {
  readonly editor: CodeEditor;
  readonly drafts: Drafts<ReturnType<typeof draftOf>["language"]>;
  private readonly answers: AnswerForm | undefined;
  private readonly assist: Assist | undefined;
  private readonly preview: Preview | undefined;
  /** It has changed since the last run was marked in it. */
  private isEdited = false;
  private checked: AssistAnswer | undefined;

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
    this.drafts = new Drafts(
      { ...setup, code: draftOf(setup.files ?? starterIn(setup), setup.hasJsx) },
      tell,
    );
    this.answers = setup.answers && new AnswerForm(element("answers"), setup, tell);
    const showErrors = (answer?: AssistAnswer): void => this.showErrors(answer);
    this.assist = setup.hasAssist ? new Assist(setup.exercise, () => this.editor, showErrors) : undefined;
    this.editor = new CodeEditor({
      parent: element("editor"),
      files: this.allowed(filesInDraft(this.drafts.first, setup.hasJsx)),
      words,
      askAbout: this.assist?.askAbout,
      onChange: () => this.noteChange(),
      onTabsChange: () => this.showFiles(),
    });
    this.preview = element("frames") ? new Preview(setup, this.editor) : undefined;
    this.showFiles();
    element("problem").hidden = !this.assist;
    this.assist?.noteChange(0);
    const { displaced } = this.drafts;
    if (displaced) offerWayBack({ text: words.fromElsewhere, go: () => void this.openDraft(displaced) });
  }

  private showFiles(): void {
    const [choice, language] = [element<HTMLSelectElement>("language"), languageIn(this.editor.files)];
    Object.assign(choice, { hidden: !language, value: language });
    showTabs(this.editor, this.setup.words);
    showFirstError(this.checked, this.editor, this.setup.words);
  }

  private showErrors(answer?: AssistAnswer): void {
    this.checked = answer;
    this.editor.mark(answer?.errors ?? [], this.isEdited ? ["typing", "run"] : ["typing"]);
  }

  private holds(files: EditorFiles | undefined): boolean {
    return files !== undefined && areSameFiles(files, this.editor.files);
  }

  /** The lines of other code would be the wrong ones. */
  private markRun(
    files: EditorFiles | undefined,
    marks: LineMark[],
    replaced: MarkSource[],
    scrolls = true,
  ): void {
    const isSame = this.holds(files);
    this.isEdited &&= !isSame;
    this.editor.mark(isSame ? marks : [], replaced, { scrolls });
  }

  /** A draft or an attempt may be in a language that the exercise does not allow. */
  private allowed(files: EditorFiles): EditorFiles {
    const { languages } = this.setup;
    return languages.includes(languageIn(files)!) ? files : inLanguage(files, languages[0]!);
  }

  private noteChange(isCopy = false): void {
    this.drafts.change(draftOf(this.editor.files, this.setup.hasJsx), isCopy);
    offerWayBack();
    this.isEdited = true;
    this.assist?.noteChange();
    this.preview?.noteChange();
    this.offerShownCode();
  }

  /** For a change in which nothing that was typed goes. */
  change(files: EditorFiles, shown?: string): void {
    this.editor.replace(files, shown);
    this.noteChange();
  }

  replace(given: EditorFiles, shown?: string, text: string = this.setup.words.replaced): void {
    const [files, { files: before, current }] = [this.allowed(given), this.editor];
    if (this.holds(files)) return;
    this.editor.replace(files, shown);
    this.editor.focus();
    this.noteChange(true);
    offerWayBack({ text, go: () => this.replace(before, current) });
  }

  loadShown(): void {
    const { files, marks } = this.shown!.answer!;
    this.replace(files!);
    this.markRun(files, marks, ["run", "cause"]);
  }

  /** False if the editor holds other code than the feedback is about. `said` is all that the cause says. */
  goToCause(line: number, said: string): boolean {
    const { files = {}, marks = [] } = this.shown?.answer ?? {};
    const found = marks.filter((own) => own.line === line);
    const { file = this.editor.current } = found.find((own) => said.includes(own.file)) ?? found[0] ?? {};
    const linesIn = (all: EditorFiles): string[] => {
      const own = all[fileCalled(file, all) ?? ""];
      return typeof own === "string" ? own.split(/\r?\n/) : [];
    };
    const [text, lines] = [linesIn(files)[line - 1], linesIn(this.editor.files)];
    // They may have typed since. The line is then found by its text, if only one has that.
    const only = lines.indexOf(text!) === lines.lastIndexOf(text!) ? lines.indexOf(text!) : -1;
    const now = lines[line - 1] === text ? line - 1 : only;
    if (!text || now < 0) return false;
    this.editor.goTo({ file, line: now + 1, column: text.search(/\S|$/) + 1 });
    return true;
  }

  submit(files: EditorFiles = this.setup.hasCode ? this.editor.files : {}): Promise<void> {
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
    const address = `/drafts/${id}?${new URLSearchParams({ exercise: this.setup.exercise })}`;
    return this.act(element("history"), async () =>
      this.replace(filesInDraft(await ask<DraftContent>(address), this.setup.hasJsx)),
    );
  }

  tryOut(call: string, stdin: string): Promise<void> {
    const { files } = this.editor;
    return this.act(element("run"), async () => {
      showProgress(this.setup.words.running);
      const { id } = await ask<{ id: string }>("/try-outs", {
        exercise: this.setup.exercise,
        files,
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
      this.markRun(files, answer.marks, ["run"]);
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
    const { feedback, summary, files, marks } = answer;
    element("feedback").querySelector(".causes > .busy")?.remove();
    if (summary === before.summary) return;
    // A regrade came in between, so more has changed than the causes.
    if (!summary.startsWith(before.summary)) fill("feedback", feedback);
    else addCauses(feedback);
    if (this.busy.size === 0) announce(summary);
    this.markRun(files, marks, ["run", "cause"], false);
    this.offerShownCode();
  }

  private show(answer: AttemptAnswer): void {
    const { feedback, facts, history, summary, files, marks, isDone } = answer;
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
    this.markRun(files, marks, ["run", "cause"]);
    this.offerShownCode();
  }

  private offerShownCode(): void {
    const files = this.shown?.answer?.files;
    const button = document.querySelector<HTMLElement>("[data-load]");
    if (button && files) button.hidden = !this.setup.hasCode || this.holds(files);
  }
}
