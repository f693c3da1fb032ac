import path from "node:path";
import { walk } from "../files/tree.ts";
import { packageFolder } from "../installation.ts";

/** Node's types treble the checker's time, so they are loaded only for code that may need them. */
const NODE_NAMES = new RegExp(
  `\\b(${[
    "import|require|module|exports|process|global|globalThis|Buffer|BufferEncoding|NodeJS|Node[A-Z]\\w+|__\\w+name|from\\s*['\"]",
    "(set|clear)(Timeout|Interval|Immediate)|queueMicrotask|structuredClone|[pP]erformance\\w*|crypto|fetch|atob|btoa",
    "URL\\w*|Text(En|De)coder\\w*|Abort\\w+|Event|EventTarget|CustomEvent|Blob|File|DOMException|Message\\w+|\\w+Channel",
    "\\w+Stream\\w*|\\w+QueuingStrategy|\\w*Crypto\\w*|Headers|Request|Response|FormData|WebSocket|Console|captureStackTrace|stackTraceLimit|\\w*[dD]ispos\\w+",
  ].join("|")})(?!(?<=\\w)\\w)`,
);

const PROMPT = "declare function prompt(message?: string, fallback?: string): string | null;\n";
const CONSOLE_METHODS =
  "assert clear count countReset debug dir dirxml error group groupCollapsed groupEnd info log table time timeEnd timeLog trace warn";
const CONSOLE = `declare var console: { ${CONSOLE_METHODS.replace(/\w+/g, "$&(...data: any[]): void;")} };\n`;

export function needsNodeTypes(text: string): boolean {
  return NODE_NAMES.test(text);
}

export function globalDeclarations(withNode: boolean): string {
  return withNode ? PROMPT : PROMPT + CONSOLE;
}

/** The checker follows no import or reference, so it is given every file by name. */
export function nodeTypeFiles(): string[] {
  const types = packageFolder("@types/node");
  return [types, packageFolder("undici-types", types)].flatMap((folder) =>
    [...walk(folder, (name) => /^(ts\d|node_modules)/.test(name))]
      .filter(({ name }) => name.endsWith(".d.ts"))
      .map(({ name }) => path.join(folder, name)),
  );
}

/** What the Node that runs the submission really has. */
export function libraries(): string[] {
  const extra = ["es2024.string", "es2024.regexp", "es2024.arraybuffer", "es2024.sharedmemory"];
  return [...("union" in Set.prototype ? ["es2025"] : ["es2023", ...extra]), "esnext.disposable"];
}

export function checkerBinary(): string {
  const platformPackage = `@typescript/typescript-${process.platform}-${process.arch}`;
  const folder = packageFolder(platformPackage, packageFolder("typescript"));
  return path.join(folder, "lib", process.platform === "win32" ? "tsc.exe" : "tsc");
}
