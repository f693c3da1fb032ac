/** The parts of the language that are newer than Node 20, each with a member that shows whether this Node has it. */
const NEWER_LIBRARIES: Record<string, string> = {
  "es2024.arraybuffer": "ArrayBuffer.prototype.transfer",
  "es2024.collection": "Map.groupBy",
  "es2024.object": "Object.groupBy",
  "es2024.promise": "Promise.withResolvers",
  "es2025.collection": "Set.prototype.union",
  "es2025.float16": "Float16Array",
  "es2025.intl": "Intl.DurationFormat",
  "es2025.iterator": "Iterator",
  "es2025.promise": "Promise.try",
  "es2025.regexp": "RegExp.escape",
  "es2026.array": "Array.fromAsync",
  "es2026.collection": "Map.prototype.getOrInsert",
  "es2026.error": "Error.isError",
  "es2026.iterator": "Iterator.concat",
  "es2026.json": "JSON.rawJSON",
  "es2026.math": "Math.sumPrecise",
  "es2026.typedarrays": "Uint8Array.fromHex",
  "esnext.disposable": "DisposableStack",
  "esnext.temporal": "Temporal",
  "esnext.date": "Date.prototype.toTemporalInstant",
};
const EVERYWHERE = ["es2023", "es2024.regexp", "es2024.sharedmemory", "es2024.string"];

/** Node 20 has only this half of `es2024.arraybuffer`. */
const RESIZABLE_BUFFERS = `
interface ArrayBuffer { readonly maxByteLength: number; readonly resizable: boolean; resize(byteLength?: number): void }
interface ArrayBufferConstructor { new (byteLength: number, options?: { maxByteLength?: number }): ArrayBuffer }`;

/** A program that embeds the judge may have added polyfills, which the submission will not have. */
function isBuiltIn(path: string): boolean {
  const member = path
    .split(".")
    .reduce((owner: unknown, key) => (owner as Record<string, unknown> | undefined)?.[key], globalThis);
  return typeof member === "function" ? String(member).includes("[native code]") : member !== undefined;
}

interface Libraries {
  names: string[];
  declarations: string;
}

let known: Libraries | undefined;

/** The libraries of types for just what the running Node has, and declarations for what no library fits. */
export function languageLibraries(): Libraries {
  if (known) return known;
  const present = Object.keys(NEWER_LIBRARIES).filter((name) => isBuiltIn(NEWER_LIBRARIES[name]!));
  return (known = {
    names: [...EVERYWHERE, ...present].map((name) => `lib.${name}.d.ts`),
    declarations: present.includes("es2024.arraybuffer") ? "" : RESIZABLE_BUFFERS,
  });
}

/** The newest of our packages of Node's types that promises nothing beyond the running Node. */
export function nodeTypesPackage(): string {
  const major = parseInt(process.versions.node);
  return major >= 24 ? "@types/node24" : major >= 22 ? "@types/node22" : "@types/node";
}
