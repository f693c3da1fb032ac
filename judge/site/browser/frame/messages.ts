// What the exercise's page and the preview's frame tell each other.
import type { PagePreview } from "../../../value/preview.ts";
import type { EditorFiles } from "../../editor-files.ts";

/** What lasts when the page is loaded again. */
export interface TabState {
  path?: string;
  scroll?: [x: number, y: number];
  localStorage?: [key: string, value: string][];
  sessionStorage?: [key: string, value: string][];
}

export interface FrameOrder {
  page: PagePreview;
  /** For images and the like. */
  files: EditorFiles;
  state: TabState;
  endlessLoop: string;
}

/** The student's code can send these too. */
export type FrameNews =
  | { kind: "ready" | "loaded" }
  | { kind: "printed" | "error"; text: string }
  | { kind: "state" | "navigated"; state: TabState };

export const tell = (news: FrameNews): void => parent.postMessage(news, "*");
