// Every change goes into the browser's storage at once, and to the site a moment later.
import type { DraftBody, DraftContent, EditorSetup } from "../protocol.ts";
import { randomId } from "./dom.ts";
import { type BrowserDraft, EncryptedDrafts } from "./encrypted-drafts.ts";
import { type Failure, ask } from "./requests.ts";
import { onSave } from "./saving.ts";

const SAVE_MILLISECONDS = 1500;
const RETRY_MILLISECONDS = 5000;
/** Browsers finish a request after its page has closed only if it is small. */
const MAX_PARTING_LENGTH = 15_000;

type Keeping = "saved" | "saving" | "savedHere" | "notSaved";

export type TellKeeping = (keeping: Keeping, failure?: Failure) => void;
type DraftSetup<Kind> = Pick<EditorSetup, "exercise" | "storagePrefix" | "draftKey" | "age"> & {
  code: DraftContent<Kind>;
};

export class Drafts<Kind extends DraftContent["language"]> {
  /** What the editor starts with. */
  readonly first: DraftContent<Kind>;
  private readonly stored: EncryptedDrafts;
  private readonly unsent = new Map<string, BrowserDraft>();
  private id = randomId();
  private edit = 0;
  private isStored = true;
  private timer: number | undefined;

  constructor(
    private readonly setup: DraftSetup<Kind>,
    private readonly tell: TellKeeping,
  ) {
    this.stored = new EncryptedDrafts(setup.storagePrefix, setup.draftKey);
    const left = this.stored.all().sort((a, b) => b.typedAt - a.typedAt);
    for (const draft of left) this.unsent.set(draft.id, draft);
    this.first =
      left[0] && Date.now() - left[0].typedAt < (setup.age ?? Infinity)
        ? { text: left[0].text, language: left[0].language as Kind }
        : setup.code;
    void this.send();
    onSave(() => this.send().then(() => this.unsent.size === 0));
    addEventListener("online", () => void this.send());
    document.addEventListener("visibilitychange", () => document.hidden && void this.send());
    addEventListener(
      "beforeunload",
      (event) => this.unsent.size > 0 && !this.isStored && event.preventDefault(),
    );
  }

  change(code: DraftContent<Kind>): void {
    const draft = { ...code, id: this.id, edit: ++this.edit, typedAt: Date.now() };
    if (this.unsent.size === 0) this.tell("saving");
    this.unsent.set(draft.id, draft);
    this.isStored = this.stored.put(draft);
    this.sendAfter(SAVE_MILLISECONDS);
  }

  /** Call it before the editor's text is replaced, so that the old text stays a draft of its own. */
  beginAnother(): void {
    this.id = randomId();
  }

  async send(): Promise<void> {
    clearTimeout(this.timer);
    this.timer = undefined;
    if (this.unsent.size === 0) return;
    const failures = await Promise.all([...this.unsent.values()].map((draft) => this.sendOne(draft)));
    const failure = failures.find(Boolean);
    if (failure) this.tell(this.isStored ? "savedHere" : "notSaved", failure);
    else if (this.unsent.size === 0) this.tell("saved");
    if (this.unsent.size > 0) this.sendAfter(RETRY_MILLISECONDS);
  }

  private sendAfter(milliseconds: number): void {
    this.timer ??= setTimeout(() => void this.send(), milliseconds);
  }

  private async sendOne(draft: BrowserDraft): Promise<Failure | undefined> {
    const { typedAt, ...rest } = draft;
    const body: DraftBody = { ...rest, exercise: this.setup.exercise, age: Date.now() - typedAt };
    try {
      await ask("/drafts", body, { keepalive: document.hidden && draft.text.length < MAX_PARTING_LENGTH });
    } catch (error) {
      return error as Failure;
    }
    this.stored.remove(draft);
    if (this.unsent.get(draft.id) === draft) this.unsent.delete(draft.id);
    return undefined;
  }
}
