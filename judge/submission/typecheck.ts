import { spawn } from "node:child_process";
import { once } from "node:events";
import path from "node:path";
import type { Place } from "../files/input-error.ts";
import { limitedCommand } from "../files/limited-command.ts";
import { type Scratch, killGroup, removeTree } from "../files/scratch.ts";
import { MEGABYTE } from "../files/text.ts";
import { writeFile } from "../files/tree.ts";
import { type Sources, languageOf } from "./program.ts";
import {
  checkerBinary,
  globalDeclarations,
  libraries,
  needsNodeTypes,
  nodeTypeFiles,
} from "./type-environment.ts";

export interface Finding extends Required<Place> {
  text: string;
}

/** Undefined when the checker ran into its limits. */
export type TypeFindings = Finding[] | undefined;

const LIMITS = { cpuSeconds: 5, dataMegabytes: 1024 };
const DIAGNOSTIC = /^(\d+)\/(.+?)\((\d+),(\d+)\): error TS\d+: (.*(?:\n {2}.*)*)/gm;

const COMPILER_OPTIONS = {
  strict: true,
  noEmit: true,
  // An import or a reference adds no file, so no message can quote one from outside the submission.
  noResolve: true,
  types: [],
  skipLibCheck: true,
  target: "esnext",
  module: "preserve",
  moduleDetection: "force",
  allowJs: true,
  allowImportingTsExtensions: true,
};

/** Keeps every position, and takes away the comments that switch the check off or widen it. */
function withoutDirectives(text: string): string {
  return text.replace(/@ts-nocheck|^[ \t]*\/\/\/[ \t]*<reference.*/gim, (found) => " ".repeat(found.length));
}

function writeProject(folder: string, submissions: Sources[]): void {
  const withNode = submissions.some(({ files }) => files.some(({ text = "" }) => needsNodeTypes(text)));
  const files = submissions.flatMap((sources, index) =>
    sources.files.map(({ name, text = "" }) => {
      const copy = `${index}/${name.replace(/\.\w+$/, (extension) => extension.toLowerCase())}`;
      writeFile(path.join(folder, copy), withoutDirectives(text));
      return copy;
    }),
  );
  writeFile(path.join(folder, "globals.d.ts"), globalDeclarations(withNode));
  const project = {
    compilerOptions: { ...COMPILER_OPTIONS, lib: libraries() },
    files: [...files, "globals.d.ts", ...(withNode ? nodeTypeFiles() : [])],
  };
  writeFile(path.join(folder, "tsconfig.json"), JSON.stringify(project));
}

/** Checks submissions in one run of the checker, which is far cheaper than one run each. */
export async function checkTypes(
  submissions: Sources[],
  scratch: Scratch,
  signal?: AbortSignal,
): Promise<TypeFindings[]> {
  const folder = scratch.newFolder();
  writeProject(folder, submissions);
  const command = limitedCommand([checkerBinary(), "--pretty", "false", "--singleThreaded"], LIMITS);
  const child = spawn(...command, {
    cwd: folder,
    env: { GOGC: "400" },
    detached: true,
    stdio: ["ignore", "pipe", "ignore"],
  });
  void scratch.adopt(child);
  signal?.addEventListener("abort", () => killGroup(child));
  let output = "";
  child.stdout.setEncoding("utf8").on("data", (chunk: string) => {
    if (output.length < MEGABYTE) output += chunk;
  });
  const [code] = (await once(child, "close")) as [number | null];
  removeTree(folder);
  if (code === 126 || code === 127) throw new Error(`the type checker does not start: ${checkerBinary()}`);
  // After a syntax error in any file, the checker looks at no file's types.
  const cutShort =
    submissions.length > 1 &&
    (output.length >= MEGABYTE || /error TS(1\d{3}|1[78]\d{3}|2809|2457|2819|2427|2754|2657):/.test(output));
  if (cutShort || (code !== 0 && !/error TS\d/.test(output))) return submissions.map(() => undefined);

  const findings = submissions.map((): Finding[] => []);
  for (const [, index, file = "", line, column, message = ""] of output.matchAll(DIAGNOSTIC)) {
    const text = message.replaceAll(`${folder}/${index}/`, "");
    if (languageOf(file) === "typescript")
      findings[Number(index)]?.push({ file, line: Number(line), column: Number(column), text });
  }
  return findings;
}
