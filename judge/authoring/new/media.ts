import fs from "node:fs";
import path from "node:path";
import { adapt } from "../../statement/adapt.ts";
import { resolveAddresses } from "../../statement/addresses.ts";
import { markdownToHtml } from "../../statement/markdown.ts";
import { findMedia } from "../../statement/media.ts";
import { sanitised } from "../../statement/sanitise.ts";
import { treeOf } from "../../statement/tree.ts";
import { STATEMENT_WORDS } from "../../statement/words.ts";
import { onUserPath } from "../../files/input-error.ts";

interface StatementMedia {
  /** By their paths from the statement. */
  files: Record<string, Buffer>;
  /** Why each of the others stays behind, by its address. */
  missing: Map<string, string>;
}

/** The images and downloads that a statement's page will show. They lie in or below its folder. */
export function mediaOf(file: string, text: string, isHtml: boolean): StatementMedia {
  const found: StatementMedia = { files: {}, missing: new Map() };
  const folder = path.resolve(path.dirname(file));
  const tree = treeOf(isHtml ? text : markdownToHtml(text), file);
  adapt(tree, STATEMENT_WORDS.en);
  resolveAddresses(sanitised(tree), {
    words: STATEMENT_WORDS.en,
    use(address): undefined {
      const media = findMedia(folder, file, address);
      if (typeof media === "string")
        found.missing.set(address, media.replace("the exercise", "the statement's folder"));
      else found.files[media.name] ??= onUserPath(media.file, () => fs.readFileSync(media.file));
    },
  });
  return found;
}
