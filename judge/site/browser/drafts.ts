// Every change goes into the browser's storage at once, and to the site a moment later.
import type { DraftContent } from "../editor-files.ts";
import { COPIED_DRAFT, type DraftBody, type EditorSetup } from "../protocol.ts";
import { randomId, withStorage } from "./dom.ts";
import { type BrowserDraft, EncryptedDrafts } from "./encrypted-drafts.ts";
import { type Failure, ask } from "./requests.ts";
import { onSave } from "./saving.ts";

const SAVE_MILLISECONDS = 1500;
const RETRY_MILLISECONDS = 5000;
/** Browsers finish a request after its page has closed only if it is small. */
const MAX_PARTING_LENGTH = 15_000;

type Keeping = "saved" | "saving" | "savedHere" | "notSaved";

export type TellKeeping = (keeping: Keeping, failure?: Failure) => void;
type DraftSetup<Kind> = Pick<EditorSetup, "exercise" | "storagePrefix" | "draftKey" | "age" | "draft"> & {
  code: DraftContent<Kind>;
};

export class Drafts<Kind extends DraftContent["language"]> {
  /** What the editor starts with. */
  readonly first: DraftContent<Kind>;
  /** The draft that this tab held before it was loaded again, if that is not the first. */
  readonly displaced: string | undefined;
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
    const local = left[0] && Date.now() - left[0].typedAt < (setup.age ?? Infinity) ? left[0] : undefined;
    this.first = local ? { text: local.text, language: local.language as Kind } : setup.code;
    const [held, first] = [withStorage(() => sessionStorage.getItem(this.tabKey)), local?.id ?? setup.draft];
    if (held && first && held !== first && !held.startsWith(COPIED_DRAFT)) this.displaced = held;
    if (first) this.hold(first);
    void this.send();
    onSave(() => this.send().then(() => this.unsent.size === 0));
    addEventListener("online", () => void this.send());
    document.addEventListener("visibilitychange", () => document.hidden && void this.send());
    addEventListener(
      "beforeunload",
      (event) => this.unsent.size > 0 && !this.isStored && event.preventDefault(),
    );
  }

  /** A copy leaves the text that it replaces as a draft of its own, and so does the first change to a copy. */
  change(code: DraftContent<Kind>, isCopy = false): void {
    if (isCopy || this.id.startsWith(COPIED_DRAFT)) this.id = (isCopy ? COPIED_DRAFT : "") + randomId();
    this.hold(this.id);
    const draft = { ...code, id: this.id, edit: ++this.edit, typedAt: Date.now() };
    if (this.unsent.size === 0) this.tell("saving");
    this.unsent.set(draft.id, draft);
    this.isStored = this.stored.put(draft);
    this.sendAfter(SAVE_MILLISECONDS);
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

  private get tabKey(): string {
    return this.setup.storagePrefix + (this.setup.code.language === "answers" ? "answers" : "code");
  }

  private hold(id: string): void {
    withStorage(() => sessionStorage.setItem(this.tabKey, id));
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
