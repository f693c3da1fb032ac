import path from "node:path";
import { execa } from "execa";
import { positionsIn } from "../files/positions.ts";
import { removeTree, writeFile } from "../files/tree.ts";
import { packageFolder } from "../installation.ts";
import { limitedCommand } from "../processes/limited-command.ts";
import type { Scratch } from "../processes/scratch.ts";
import { type Module, type PlacedText, studentModules, textOf } from "./program.ts";

interface Diagnostic {
  message: string;
  code?: string;
  filename: string;
  labels: { span: { offset: number; length: number } }[];
}

const LIMITS = { cpuSeconds: 5, dataMegabytes: 1024 };
const SETTINGS = { categories: { correctness: "warn" }, plugins: ["eslint", "typescript", "oxc"] };

/** What oxlint finds in the student's files. `used` names what the testplan calls. Undefined when it did not finish. */
export async function lint(
  { entry, files }: { entry: string; files: Module[] },
  used: Set<string>,
  scratch: Scratch,
  signal: AbortSignal,
): Promise<PlacedText[] | undefined> {
  const sources = { entry, files: studentModules({ modules: files }) };
  const folder = scratch.newFolder();
  for (const { name, text = "" } of sources.files) writeFile(path.join(folder, "source", name), text);
  writeFile(path.join(folder, "settings.json"), JSON.stringify(SETTINGS));
  const linter = path.join(packageFolder("oxlint"), "bin", "oxlint");
  const options = ["--config=settings.json", "--format=json", "--threads=1", "--no-ignore", "source"];
  const child = execa(...limitedCommand([process.execPath, linter, ...options], LIMITS), {
    cwd: folder,
    extendEnv: false,
    detached: true,
    reject: false,
    stdin: "ignore",
    cancelSignal: signal,
    killSignal: "SIGKILL",
  });
  void scratch.adopt(child);
  const { stdout, isTerminated } = await child;
  removeTree(folder);
  if (isTerminated || !stdout.startsWith("{")) return undefined;

  const { diagnostics } = JSON.parse(stdout) as { diagnostics: Diagnostic[] };
  const findings = diagnostics.slice(0, 500).flatMap(({ message, code, filename, labels: [label] }) => {
    const file = filename.replaceAll("\\", "/").replace(/^source\//, "");
    const text = textOf(sources, file);
    if (text === undefined || !label) return [];
    const { offset, length } = label.span;
    const bytes = Buffer.from(text);
    const marked = bytes.toString("utf8", offset, offset + length);
    if (
      code?.includes("no-unused-vars") &&
      !message.startsWith("Parameter") &&
      used.has(marked.split(/[\s:]/)[0]!)
    )
      return [];
    return [{ file, ...positionsIn(text)(bytes.toString("utf8", 0, offset).length), text: message }];
  });
  return findings.sort((a, b) => a.line - b.line || a.column - b.column);
}
