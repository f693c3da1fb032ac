import { floatLiteral, toPython } from "../python/from-value.ts";
import { quote } from "../value/show.ts";
import type { Value } from "../value/value.ts";

/** Words that one YAML reader or another, or a teacher, takes for something other than text. */
const RETYPED = /^(y|n|yes|no|true|false|on|off|null|e\d+|undefined|none|nan|inf|infinity)$/i;
const UNPRINTABLE = /[\0-\x09\x0b-\x1f\x7f-\xa0\xad\u2000-\u200f\u2028-\u202f\u3000\ufeff]|\p{Cs}/u;

export function quoted(text: string): string {
  const prefersSingle =
    /["\\]/.test(text) && !text.includes("'") && !text.includes("\n") && !UNPRINTABLE.test(text);
  return prefersSingle ? `'${text}'` : quote(text);
}

export function yamlString(text: string): string {
  return /^[\p{L}_][\p{L}\d_ .-]*(?<! )$/u.test(text) && !RETYPED.test(text) ? text : quoted(text);
}

/** Code as the value of a key, outside brackets, where commas and quotes may stand bare. */
export function yamlCode(code: string): string {
  const isSafe =
    /^[\p{L}_]/u.test(code) &&
    !/: | #|[\s:]$|\n/.test(code) &&
    !UNPRINTABLE.test(code) &&
    !RETYPED.test(code);
  return isSafe ? code : quoted(code);
}

/** Exactly this text as the value of a key. Several lines become a block, indented by two. */
export function yamlText(text: string): string {
  const lines = text.replace(/\n$/, "").split("\n");
  const fitsBlock = lines.length > 1 && !UNPRINTABLE.test(text) && !/^\s| \n| $|\n\n$/.test(text);
  if (!fitsBlock) return yamlCode(text);
  return [text.endsWith("\n") ? "|" : "|-", ...lines.map((line) => line && `  ${line}`)].join("\n");
}

/** A file of code as a block, indented by two, also if it has tabs or spaces at the end of a line. */
export function yamlFile(text: string): string {
  const code = text.replace(/\r\n/g, "\n").trimEnd();
  if (!code || /[\0-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\ufeff]|\p{Cs}/u.test(code)) return quoted(code);
  return [/^\s/.test(code) ? "|2" : "|", ...code.split("\n").map((line) => line && `  ${line}`)].join("\n");
}

/** Text whose lines all end in a newline. Several lines become a block, indented by two. */
export function yamlLines(text: string): string {
  const lines = text.slice(0, -1).split("\n");
  const fitsBlock = lines.length > 1 && !UNPRINTABLE.test(text) && !/^\s| \n|\n\n$/.test(text);
  if (fitsBlock) return ["|", ...lines.map((line) => line && `  ${line}`)].join("\n");
  return lines.length === 1 && lines[0] ? yamlString(lines[0]) : quoted(text);
}

function plain(value: Value): string | undefined {
  const all = (parts: (string | undefined)[]): string | undefined =>
    parts.includes(undefined) ? undefined : parts.join(", ");
  switch (value.kind) {
    case "none":
      return "null";
    case "boolean":
      return String(value.value);
    case "integer":
      return toPython({ kind: "integer", value: value.value });
    case "float":
      return Number.isFinite(value.value) ? floatLiteral(value.value) : undefined;
    case "string":
      return yamlString(value.value);
    case "list":
      return all(value.items.map(plain))?.replace(/^[^]*$/, "[$&]");
    case "dict": {
      const entry = ([key, item]: [Value, Value]): string | undefined => {
        const [name, text] = ["value" in key ? plain(key) : undefined, plain(item)];
        return name && text && name.length < 200 ? `${name}: ${text}` : undefined;
      };
      return value.entries.length === 0 ? "{}" : all(value.entries.map(entry))?.replace(/^[^]*$/, "{ $& }");
    }
    default:
      return undefined;
  }
}

/** Plain YAML where that is exact. A bare null would count as no expectation at all. */
export function yamlValue(value: Value): string {
  return (value.kind === "none" ? undefined : plain(value)) ?? `!expression ${quoted(toPython(value))}`;
}
