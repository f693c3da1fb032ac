// A student's page, ready for a browser to show it.
import type { NetworkReply, PageFiles } from "./environment.ts";

export interface PreviewModule {
  name: string;
  code: string;
  format: "module" | "script";
  strict: boolean;
  topLevel: string[];
  imports: { specifier: string; target: string }[];
  /** For each line of `code`, the line that was written. */
  lines?: number[];
}

export interface PagePreview extends PageFiles {
  /** The entry comes first. */
  modules: PreviewModule[];
  /** The script with all packages is large, so its code is left out for whoever has this digest. */
  packages?: { digest: string; code?: string };
  replies: NetworkReply[];
}

/** The global through which compiled code reaches the preview. */
export const PREVIEW_GLOBAL = "$preview";
