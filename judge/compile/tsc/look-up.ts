// What an editor asks about a place in the code. The code need not compile, since it is being typed.
import type { APIMethodInfo } from "typescript/proto";
import type { Program } from "../program.ts";
import type { Toolchain } from "../toolchain.ts";
import { checkerFiles } from "./check.ts";
import type { Ask } from "./connection.ts";
import { forChecking, fullMode, pathOf, withProgram } from "./environment.ts";

const MAX_COMPLETIONS = 300;
const MAX_SIGNATURES = 5;
const MAX_TEXT = 600;
/** TypeScript's `SymbolFlags`. */
const [VALUE, ALIAS] = [111551, 1 << 21];
/** TypeScript's `InTypeAlias`. */
const WITHOUT_OWN_NAME = 1 << 23;
/** The language server protocol's kinds, from 1, by the words that editors use. */
const KINDS =
  "text method function class property variable class interface namespace property text constant enum keyword".split(
    " ",
  );

export interface Completion {
  name: string;
  kind: string;
  /** The student's own names come before JavaScript's. */
  rank: number;
}

export interface LookedUp {
  completions?: Completion[];
  /** A name with its type, or each way to call a function. */
  types?: string[];
  documentation?: string;
}

export interface LookUp {
  /** For `signatures`, the offset is in the name of what is called. */
  kind: "completions" | "type" | "signatures";
  file: string;
  offset: number;
}

type FoundSymbol = APIMethodInfo["getSymbolAtPosition"]["result"];

interface Asking {
  ask: Ask;
  program: { snapshot: number; project: number };
  at: { snapshot: number; project: number; file: string; position: number };
}

async function completions({ ask, at }: Asking, before: string): Promise<LookedUp> {
  const start = /[\p{L}\d_$]*$/u.exec(before.slice(-100))![0].slice(0, 1).toLowerCase();
  const { entries = [] } = (await ask("getCompletionsAtPosition", at)) ?? {};
  const found = entries
    .filter(
      ({ name, insertText = name }) =>
        name.toLowerCase().startsWith(start) && /^[#\p{L}_$]/u.test(insertText),
    )
    .map(({ name, kind = 1, sortText = "" }) => ({
      // An optional property is listed with its question mark.
      name: name.replace(/\?$/, ""),
      kind: KINDS[kind - 1] ?? "variable",
      rank: parseInt(sortText) || 99,
    }));
  return { completions: found.sort((a, b) => a.rank - b.rank).slice(0, MAX_COMPLETIONS) };
}

async function documented({ ask, program }: Asking, symbol: FoundSymbol, types: string[]): Promise<LookedUp> {
  const text = symbol && (await ask("getDocumentationComment", { ...program, symbol: symbol.reference }));
  return {
    types: types.map((own) => own.slice(0, MAX_TEXT)),
    documentation: text?.slice(0, MAX_TEXT) || undefined,
  };
}

async function symbolAt({ ask, program, at }: Asking): Promise<FoundSymbol> {
  const symbol = await ask("getSymbolAtPosition", at);
  return symbol && symbol.flags & ALIAS
    ? ask("getAliasedSymbol", { ...program, symbol: symbol.reference })
    : symbol;
}

async function typeAt(asking: Asking, name: string): Promise<LookedUp> {
  const { ask, program, at } = asking;
  const [symbol, type] = await Promise.all([symbolAt(asking), ask("getTypeAtPosition", at)]);
  if (!symbol || !type) return {};
  const isValue = (symbol.flags & VALUE) !== 0;
  const text = await ask("typeToString", {
    ...program,
    type: type.id,
    ...(!isValue && { flags: WITHOUT_OWN_NAME }),
  });
  return documented(asking, symbol, [text === name ? name : `${name}${isValue ? ":" : " ="} ${text}`]);
}

async function signaturesAt(asking: Asking): Promise<LookedUp> {
  const { ask, program, at } = asking;
  const [symbol, callee] = await Promise.all([symbolAt(asking), ask("getTypeAtPosition", at)]);
  if (!callee) return {};
  const type = await ask("getNonNullableType", { ...program, objectId: callee.id });
  const kinds = await Promise.all(
    [0, 1].map((kind) => ask("getSignaturesOfType", { ...program, type: type.id, kind })),
  );
  const texts = kinds
    .flat()
    .slice(0, MAX_SIGNATURES)
    .map(({ id }) => ask("signatureToString", { ...program, signature: id }));
  return documented(asking, symbol, (await Promise.all(texts)).map(String));
}

export async function lookUp(
  program: Pick<Program, "modules" | "library" | "environment">,
  { kind, file, offset }: LookUp,
  { tsc, signal }: Toolchain,
): Promise<LookedUp> {
  const mode = fullMode(program.environment);
  const { text } = program.modules.find(({ name }) => name === file)!;
  const before = text.slice(0, offset);
  const name = /[#\p{L}\d_$]*$/u.exec(before.slice(-100))![0] + /^[\p{L}\d_$]*/u.exec(text.slice(offset))![0];
  const found = await tsc.run(async ({ ask, libraries }) => {
    // It would first want an index of all that could be imported.
    const userPreferences = { includeCompletionsForModuleExports: false };
    const changes = { ...forChecking(checkerFiles(program, true), mode), userPreferences };
    return withProgram(ask, ask("updateSnapshot", { snapshot: await libraries(mode), changes }), (own) => {
      const at = { ...own, file: pathOf(file, program.modules[0]!.name), position: before.length };
      const asking = { ask, program: own, at };
      if (kind === "completions") return completions(asking, before);
      return kind === "type" ? typeAt(asking, name) : signaturesAt(asking);
    });
  }, signal);
  return found ?? {};
}
