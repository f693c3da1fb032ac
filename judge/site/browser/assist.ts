// Asks the site about the code while it is typed. Without an answer, the editor just works on.
import { DATA_FILE, PAGE_FILE, SOURCE_FILE } from "../../analysis/source-file.ts";
import { type EditorFiles, textsIn } from "../editor-files.ts";
import { type AssistAnswer, type AssistBody, MAX_ASSISTED_LENGTH } from "../protocol.ts";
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
  files: EditorFiles;
  /** The name of the one in view. */
  current: string;
}

/** What grading reads. */
export const textsToCompile = (files: EditorFiles): Record<string, string> => ({
  ...textsIn(files, SOURCE_FILE),
  ...textsIn(files, PAGE_FILE),
  ...textsIn(files, DATA_FILE),
});

export class Assist {
  private timer: number | undefined;
  private isChecking = false;
  private lookUps = 0;
  private lastLookUp: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly exercise: string,
    private readonly editor: () => Assisted,
    /** Without an answer, they are not known. */
    private readonly showErrors: (answer?: AssistAnswer) => void,
  ) {}

  /** Of those that wait for their turn, only the newest is sent. */
  readonly askAbout: AskAbout = async (kind, text, offset) => {
    const [{ files, current: file }, number] = [this.editor(), ++this.lookUps];
    const answer = this.lastLookUp.then(() =>
      number === this.lookUps
        ? this.send({ ...textsIn(files, SOURCE_FILE), [file]: text }, { kind, file, offset })
        : {},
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
    const { files } = this.editor();
    const late = setTimeout(() => this.showErrors(), PATIENCE_MILLISECONDS);
    const answer = await this.send(textsToCompile(files));
    clearTimeout(late);
    this.isChecking = false;
    if (this.editor().files !== files) return this.noteChange();
    this.showErrors(answer);
    if (!answer) this.noteChange(RETRY_MILLISECONDS);
  }

  private async send(
    files: AssistBody["files"],
    lookUp?: AssistBody["lookUp"],
  ): Promise<AssistAnswer | undefined> {
    if (Object.entries(files).flat().join("").length > MAX_ASSISTED_LENGTH) return {};
    const body: AssistBody = { exercise: this.exercise, files, lookUp };
    return ask<AssistAnswer>("/assist", body).catch(() => undefined);
  }
}
