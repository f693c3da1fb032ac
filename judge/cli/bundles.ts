/**
 * The command is built once for each group of commands, so that `grade` loads nothing of the others.
 * `modules` are the files in this folder that `program.ts` loads for them.
 */
export const BUNDLES = {
  grade: { commands: ["grade", "dodona"], modules: ["grade", "watch", "dodona"] },
  teach: {
    commands: ["import", "new", "verify", "batch", "pack", "trace"],
    modules: ["import", "new", "verify", "batch", "pack", "trace"],
  },
  site: {
    commands: ["serve", "user", "backup", "move", "worker", "submit"],
    modules: ["serve", "site-data", "worker", "submit"],
  },
};

export type BundleName = keyof typeof BUNDLES;

/** Any bundle can print the help, the version, or a complaint about the arguments. */
export function bundleFor(command = ""): BundleName {
  const names = Object.keys(BUNDLES) as BundleName[];
  return names.find((name) => BUNDLES[name].commands.includes(command)) ?? "grade";
}
