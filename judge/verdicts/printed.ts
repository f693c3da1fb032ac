import { type DictEntry, type Value, float, integer, string } from "../value/value.ts";

const MAX_LENGTH = 100_000;
const MAX_DEPTH = 50;
const TOKEN = /'(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*"|`(?:\\.|[^`\\])*`|(?:Set|Map)\(\d+\)|=>|[\w$.+-]+|\S/g;
const ESCAPES: Record<string, string> = { n: "\n", r: "\r", t: "\t" };
const WORDS = new Map<string, Value>([
  ["true", { kind: "boolean", value: true }],
  ["false", { kind: "boolean", value: false }],
  ["null", { kind: "none", form: "null" }],
  ["undefined", { kind: "none", form: "undefined" }],
]);

class NoValue extends Error {}

function scalarOf(token: string): Value {
  if (/^['"`]./.test(token))
    return string(token.slice(1, -1).replace(/\\(.)/g, (_, letter: string) => ESCAPES[letter] ?? letter));
  if (/^-?\d+n$/.test(token)) return { kind: "integer", value: BigInt(token.slice(0, -1)), form: "bigint" };
  if (/^-?\d+$/.test(token)) return integer(BigInt(token));
  if (/^(-?\d+(\.\d+)?(e[-+]\d+)?|-?Infinity|NaN)$/.test(token)) return float(Number(token));
  const word = WORDS.get(token);
  if (!word) throw new NoValue();
  return word;
}

/** The number, boolean or collection for which `console.log` or `JSON.stringify` gives this text, if any. */
export function readPrinted(text: string): Value | undefined {
  if (text.length > MAX_LENGTH) return undefined;
  const tokens = (text.match(TOKEN) ?? []).toReversed();
  const accept = (token: string): boolean => tokens.at(-1) === token && tokens.pop() !== undefined;
  const expect = (token: string): void => {
    if (!accept(token)) throw new NoValue();
  };

  function until<Part>(closer: string, part: () => Part): Part[] {
    const parts: Part[] = [];
    while (!accept(closer)) {
      if (parts.length > 0) expect(",");
      parts.push(part());
    }
    return parts;
  }

  function read(depth: number): Value {
    const token = tokens.pop();
    if (token === undefined || depth > MAX_DEPTH) throw new NoValue();
    const item = (): Value => read(depth + 1);
    const entry = (key: Value, separator: string): DictEntry => {
      expect(separator);
      return [key, item()];
    };
    const name = (): Value => (/^['"`]/.test(tokens.at(-1) ?? "") ? item() : string(tokens.pop() ?? ""));
    if (token === "[") return { kind: "list", items: until("]", item) };
    if (token === "{") return { kind: "dict", form: "object", entries: until("}", () => entry(name(), ":")) };
    if (!/^(Set|Map)\(/.test(token)) return scalarOf(token);
    expect("{");
    return token.startsWith("Set")
      ? { kind: "set", items: until("}", item) }
      : { kind: "dict", form: "map", entries: until("}", () => entry(item(), "=>")) };
  }

  try {
    const value = read(0);
    // On its own, a string is printed without quotes.
    return tokens.length === 0 && value.kind !== "string" ? value : undefined;
  } catch (error) {
    if (error instanceof NoValue) return undefined;
    throw error;
  }
}
