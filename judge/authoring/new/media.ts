import fs from "node:fs";
import path from "node:path";
import { onUserPath } from "../../files/input-error.ts";
import { resolveAddresses } from "../../statement/addresses.ts";
import { findMedia } from "../../statement/media.ts";
import { safeTreeOf } from "../../statement/safe-tree.ts";
import { STATEMENT_WORDS } from "../../statement/words.ts";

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
  const { tree } = safeTreeOf({ file, source: text, isMarkdown: !isHtml }, STATEMENT_WORDS.en);
  resolveAddresses(tree, {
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
