// Asks the site about the code while it is typed. Without an answer, the editor just works on.
import { type AssistAnswer, type AssistBody, type LineMark, MAX_ASSISTED_LENGTH } from "../protocol.ts";
import { ask } from "./requests.ts";

const PAUSE_MILLISECONDS = 150;
const PATIENCE_MILLISECONDS = 1500;
const RETRY_MILLISECONDS = 5000;

export type AskAbout = (
  kind: NonNullable<AssistBody["lookUp"]>["kind"],
  text: string,
  offset: number,
) => Promise<AssistAnswer>;

interface Assisted {
  /** Its name, as it would be handed in, and its text. */
  file: () => { name: string; text: string };
  /** Without any list, they are not known. */
  showErrors: (errors?: LineMark[]) => void;
}

export class Assist {
  private timer: number | undefined;
  private isChecking = false;
  private lookUps = 0;
  private lastLookUp: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly exercise: string,
    private readonly editor: Assisted,
  ) {}

  /** Of those that wait for their turn, only the newest is sent. */
  readonly askAbout: AskAbout = async (kind, text, offset) => {
    const [{ name: file }, number] = [this.editor.file(), ++this.lookUps];
    const answer = this.lastLookUp.then(() =>
      number === this.lookUps ? this.send(file, text, { kind, file, offset }) : {},
    );
    this.lastLookUp = answer;
    return (await answer) ?? {};
  };

  /** Looks for errors at the next pause. */
  noteChange(delay: number = PAUSE_MILLISECONDS): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => void this.check(), delay);
  }

  /** One check is under way at a time, so a busy site is asked less often. */
  private async check(): Promise<void> {
    if (this.isChecking) return;
    this.isChecking = true;
    const { name, text } = this.editor.file();
    const late = setTimeout(() => this.editor.showErrors(), PATIENCE_MILLISECONDS);
    const answer = await this.send(name, text);
    clearTimeout(late);
    this.isChecking = false;
    const now = this.editor.file();
    if (now.name !== name || now.text !== text) return this.noteChange();
    this.editor.showErrors(answer?.errors?.filter(({ file }) => file === name));
    if (!answer) this.noteChange(RETRY_MILLISECONDS);
  }

  private async send(
    name: string,
    text: string,
    lookUp?: AssistBody["lookUp"],
  ): Promise<AssistAnswer | undefined> {
    if (text.length > MAX_ASSISTED_LENGTH) return {};
    const body: AssistBody = { exercise: this.exercise, files: { [name]: text }, lookUp };
    return ask<AssistAnswer>("/assist", body).catch(() => undefined);
  }
}
