// Runs once, before the workers start. They inherit its environment.
import { spawnSync } from "node:child_process";
import { folderWith, project, removeFolders } from "./folders.ts";
import { bubblewrapWorks } from "./tools.ts";

export function setup(): void {
  // `batch` refuses the weaker level unless it is asked for.
  if (!bubblewrapWorks()) process.env.JUDGE_SANDBOX = "node";

  // The build saves no code cache for the site's commands, which the tests start some hundreds of times.
  spawnSync(process.execPath, [project.path("dist/judge.cjs"), "user", "a", "--data", folderWith().root], {
    env: { JUDGE_WRITE_CODE_CACHE: "1" },
  });
  removeFolders();
}
