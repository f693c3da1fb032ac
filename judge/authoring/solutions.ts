import path from "node:path";
import { PAGE_FILE, SOURCE_FILE } from "../analysis/source-file.ts";
import { isFolder } from "../files/tree.ts";
import { filesIn, startersIn } from "../plan/layout.ts";

/** The starter and the known mistakes. */
export function wrongSolutionsIn(folder: string): string[] {
  return [
    ...startersIn(folder),
    ...[path.join(folder, "starter")].filter(isFolder),
    ...filesIn(path.join(folder, "mistakes"), /./).filter(
      (file) => SOURCE_FILE.test(file) || PAGE_FILE.test(file) || isFolder(file),
    ),
  ];
}
