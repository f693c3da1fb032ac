// Shows the student's page as they type. It runs in a frame that has no network and is not of our origin.

import type { PagePreview } from "../../value/preview.ts";
import type { EditorFiles } from "../editor-files.ts";
import { type EditorSetup, MAX_PREVIEWED_LENGTH, type PreviewAnswer, type PreviewBody } from "../protocol.ts";
import { textsToCompile } from "./assist.ts";
import { element, made } from "./dom.ts";
import type { FrameNews, FrameOrder, TabState } from "./frame/messages.ts";
import { ask } from "./requests.ts";

const PAUSE_MILLISECONDS = 500;
const RETRY_MILLISECONDS = 5000;
const MAX_LINES = 200;
const MAX_LINE_LENGTH = 1000;

export class Preview {
  private readonly frames = element("frames");
  private timer: number | undefined;
  private isAsking = false;
  /** The files that were last asked about. */
  private asked: EditorFiles | undefined;
  private page: PagePreview | undefined;
  private state: TabState = {};
  private frame: HTMLIFrameElement | undefined;

  constructor(
    private readonly setup: EditorSetup,
    private readonly editor: { files: EditorFiles },
  ) {
    addEventListener(
      "message",
      ({ source, data }) => source === this.frame?.contentWindow && this.hear(data),
    );
    new MutationObserver(() => this.noteChange(0)).observe(element("preview"), {
      attributeFilter: ["hidden"],
    });
    element("reload").addEventListener("click", () => {
      this.state = { localStorage: this.state.localStorage, sessionStorage: this.state.sessionStorage };
      if (this.page) this.open();
    });
    element("forget").addEventListener("click", () => {
      this.state = {};
      if (this.page) this.open();
    });
    this.noteChange(0);
  }

  noteChange(delay: number = PAUSE_MILLISECONDS): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => void this.refresh(), delay);
  }

  private async refresh(): Promise<void> {
    const { files } = this.editor;
    if (this.isAsking || files === this.asked || element("preview").hidden) return;
    const { exercise, words } = this.setup;
    const body: PreviewBody = {
      exercise,
      files: textsToCompile(files),
      packages: this.page?.packages?.digest,
    };
    const note = element("preview-note");
    if (JSON.stringify(body).length > MAX_PREVIEWED_LENGTH)
      return void (note.textContent = words.previewIsTooLarge);
    this.isAsking = true;
    const answer = await ask<PreviewAnswer>("/preview", body).catch(() => undefined);
    this.isAsking = false;
    this.noteChange(answer ? PAUSE_MILLISECONDS : RETRY_MILLISECONDS);
    if (!answer) return void (note.textContent = words.previewIsOld);
    this.asked = files;
    if ("error" in answer) {
      const { file, line, text } = answer.error;
      return void (note.textContent = `${words.previewIsOld} ${file}:${line}: ${text.split("\n")[0]}`);
    }
    const { page } = answer;
    if (page.packages) page.packages.code ??= this.page!.packages!.code;
    [this.page, note.textContent] = [page, ""];
    this.open();
  }

  /** The last page stays in view until this one has loaded. */
  private open(): void {
    const { address, title } = this.frames.dataset;
    if (this.frames.childElementCount > 1) this.frame!.remove();
    this.frame = Object.assign(document.createElement("iframe"), { title });
    this.frame.setAttribute("sandbox", "allow-scripts allow-forms");
    this.frame.src = address!;
    this.frames.append(this.frame);
    element("console").replaceChildren();
  }

  private hear(news: FrameNews): void {
    if (news.kind === "ready") {
      const { page, asked, state, setup } = this;
      const order: FrameOrder = { page: page!, files: asked!, state, endlessLoop: setup.words.endlessLoop };
      this.frame!.contentWindow!.postMessage(order, "*");
    }
    if (news.kind === "loaded" && this.frames.childElementCount > 1) this.frames.firstElementChild!.remove();
    if (news.kind === "state" || news.kind === "navigated") this.state = { ...this.state, ...news.state };
    if (news.kind === "navigated") this.open();
    if (news.kind !== "printed" && news.kind !== "error") return;
    const log = element("console");
    log.append(made("p", news.kind, String(news.text).slice(0, MAX_LINE_LENGTH)));
    if (log.childElementCount > MAX_LINES) log.firstElementChild!.remove();
    log.scrollTop = log.scrollHeight;
  }
}
