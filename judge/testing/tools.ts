import { spawnSync } from "node:child_process";
import path from "node:path";
import { isFile } from "../files/tree.ts";
import { findPostgres } from "./postgres.ts";

function onPath(...names: string[]) {
  const folders = (process.env.PATH ?? "").split(path.delimiter);
  return names.flatMap((name) => folders.map((folder) => path.join(folder, name))).find(isFile);
}

export function bubblewrapWorks() {
  const trial = ["--unshare-all", "--ro-bind", "/", "/", "--proc", "/proc", "true"];
  return spawnSync("bwrap", trial).status === 0;
}

const FINDERS = {
  bubblewrap: () => (bubblewrapWorks() ? "bwrap" : undefined),
  chromium: () => onPath("chromium", "chromium-browser", "google-chrome"),
  pdftotext: () => onPath("pdftotext"),
  python: () => onPath("python3"),
  postgres: findPostgres,
  actionlint: () => onPath("actionlint"),
};

const found = new Map<string, string | undefined>();

/** A program that some tests need. Without it they are skipped and say why; with REQUIRE_TOOLS they fail. */
export function needTool(name: keyof typeof FINDERS, test: { skip: (note: string) => never }) {
  const isNew = !found.has(name);
  if (isNew) found.set(name, FINDERS[name]());
  const program = found.get(name);
  if (program) return program;
  const reason = `${name} is not installed or does not work here`;
  if (process.env.REQUIRE_TOOLS) throw new Error(reason);
  // Vitest's default reporter leaves out the note of a skipped test.
  if (isNew) console.warn(`Skipping the tests that need it: ${reason}.`);
  return test.skip(reason);
}
