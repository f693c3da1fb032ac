// Reads a value as TypeScript writes it, or as Node prints it: `Map(1) { 'a' => Point { x: 1 } }`.
import { quote } from "../../value/show.ts";
import { valueOfLiteral } from "../code.ts";
import { objectText, propertyText } from "../typescript-text.ts";
import { yamlLiteralInFlow } from "../yaml-literal.ts";
import { quoted, yamlString } from "../yaml-text.ts";

/** A value that holds an instance has no literal, and is written in YAML. */
export type Written = { return: string; returnYaml?: undefined } | { return?: undefined; returnYaml: string };

const MAX_DEPTH = 50;
const TEXT = /'(?:\\.|[^'\\\n])*'|"(?:\\.|[^"\\\n])*"|`(?:\\.|[^`\\])*`/y;
const MOMENT = /(?:\d{4}|[+-]\d{6})-\d\d-\d\dT\d\d:\d\d:\d\d(?:\.\d+)?Z/y;
const SCALAR =
  /(?:-?(?:0[xbo][\da-f]+n?|(?:0|[1-9][\d_]*)n|(?:(?:0|[1-9][\d_]*)(?:\.\d+)?|\.\d+)(?:e[+-]?\d+)?|Infinity)|NaN|true|false|null|undefined)(?![\w$])/y;
const NAME = /[\p{L}_$][\p{L}\d_$]*/uy;

class Unreadable extends Error {}

const literal = (text: string): Written => ({ return: text });
const yamlOf = (own: Written): string => own.returnYaml ?? yamlLiteralInFlow(own.return);
const areLiterals = (parts: Written[]): boolean => parts.every((part) => part.return !== undefined);
const joined = (parts: Written[]): string => parts.map((part) => part.return).join(", ");
const yamlFields = (fields: [string, Written][]): string =>
  objectText(fields.map(([name, value]) => `${yamlString(name)}: ${yamlOf(value)}`));

class Reader {
  offset = 0;
  private depth = 0;

  constructor(private readonly source: string) {}

  value(): Written {
    if (++this.depth > MAX_DEPTH) throw new Unreadable();
    const value = this.scalar() ?? this.collection();
    this.depth--;
    return value;
  }

  private take(pattern: RegExp): string | undefined {
    while (/\s/.test(this.source[this.offset] ?? "")) this.offset++;
    pattern.lastIndex = this.offset;
    const [token] = pattern.exec(this.source) ?? [];
    this.offset += token?.length ?? 0;
    return token;
  }

  private need(pattern: RegExp): string {
    const token = this.take(pattern);
    if (token === undefined) throw new Unreadable();
    return token;
  }

  /** Node breaks a long text into parts, with a plus between them. */
  private text(): string | undefined {
    const parts: string[] = [];
    for (let token = this.take(TEXT); token; token = this.take(/\+/y) && this.need(TEXT)) {
      const value = valueOfLiteral(
        token.startsWith("`") ? token.replace(/\\.|\$/g, (own) => own.padStart(2, "\\")) : token,
      );
      if (value?.kind !== "string") throw new Unreadable();
      parts.push(value.value);
    }
    return parts.length > 0 ? parts.join("") : undefined;
  }

  private scalar(): Written | undefined {
    const text = this.text();
    if (text !== undefined) return literal(quote(text));
    const moment = this.take(MOMENT);
    if (moment) return literal(`new Date("${moment}")`);
    const word = this.take(/Invalid Date/y) ? "new Date(NaN)" : this.take(SCALAR);
    return word === undefined ? undefined : literal(word);
  }

  private until<Item>(closer: RegExp, item: () => Item): Item[] {
    const items: Item[] = [];
    while (!this.take(closer)) {
      items.push(item());
      if (this.take(/,/y)) continue;
      this.need(closer);
      break;
    }
    return items;
  }

  private collection(): Written {
    if (this.take(/new\b/y)) return this.constructed();
    const name = this.take(/\[Object: null prototype\]/y) ? "Object" : this.take(NAME);
    const size = this.take(/\(\d+\)/y);
    if ((name ?? "Array") === "Array" && this.take(/\[/y)) return this.list();
    this.need(/\{/y);
    if (name === "Set") return this.set();
    if (name === "Map") return this.map();
    if (size) throw new Unreadable();
    return this.object(name ?? "Object");
  }

  private constructed(): Written {
    const name = this.need(/(Map|Set|Date)\b/y);
    this.need(/(<[^()]*>)?\(/y);
    const given = this.until(/\)/y, () => this.value());
    if (!areLiterals(given)) throw new Unreadable();
    return literal(`new ${name}(${joined(given)})`);
  }

  private list(): Written {
    const items = this.until(/\]/y, () => this.value());
    return areLiterals(items)
      ? literal(`[${joined(items)}]`)
      : { returnYaml: `[${items.map(yamlOf).join(", ")}]` };
  }

  private set(): Written {
    const items = this.until(/\}/y, () => this.value());
    if (areLiterals(items)) return literal(items.length > 0 ? `new Set([${joined(items)}])` : "new Set()");
    // In YAML, a set holds equal members only once.
    if (new Set(items.map(yamlOf)).size < items.length) throw new Unreadable();
    return { returnYaml: `!set [${items.map(yamlOf).join(", ")}]` };
  }

  private map(): Written {
    const entries = this.until(/\}/y, () => [this.value(), (this.need(/=>/y), this.value())]);
    const pairs = entries.map((entry) => `[${joined(entry)}]`);
    if (areLiterals(entries.flat()))
      return literal(pairs.length > 0 ? `new Map([${pairs.join(", ")}])` : "new Map()");
    if (entries.some(([key]) => !/^["'\d-].{0,200}$/.test(key!.return ?? ""))) throw new Unreadable();
    const fields = entries.map(([key, value]) => `!typescript ${quoted(key!.return!)}: ${yamlOf(value!)}`);
    return { returnYaml: `!dictionary ${objectText(fields)}` };
  }

  private object(className: string): Written {
    const fields = this.until(/\}/y, (): [string, Written] => {
      const key = this.text() ?? this.take(NAME) ?? this.need(/0|[1-9]\d{0,14}/y);
      this.need(/:/y);
      return [key, this.value()];
    });
    if (className === "Object" && areLiterals(fields.map(([, value]) => value)))
      return literal(objectText(fields.map(([key, value]) => `${propertyText(key)}: ${value.return}`)));
    if (className === "Object") return { returnYaml: `!object ${yamlFields(fields)}` };
    if (!/^\p{Lu}/u.test(className) || Object.hasOwn(globalThis, className)) throw new Unreadable();
    return { returnYaml: `!instance { class: ${yamlString(className)}, fields: ${yamlFields(fields)} }` };
  }
}

/** The value that a text starts with, and what follows it. */
export function readPrintedValue(text: string): { value: Written; rest: string } | undefined {
  const reader = new Reader(text);
  try {
    const value = reader.value();
    const isSound = value.return === undefined || valueOfLiteral(value.return) !== undefined;
    return isSound ? { value, rest: text.slice(reader.offset) } : undefined;
  } catch (error) {
    if (error instanceof Unreadable) return undefined;
    throw error;
  }
}

/** Whether a text that cannot be read was probably meant as a value, such as `[1, 2, ...]`. */
export function resemblesValue(text: string): boolean {
  return /^([[{]|["'`][^]*["'`]$|-?[\d.]+(\.\.\.|…)|[~≈] ?-?\d|(new )?\p{Lu}\w*(\(\d+\))? ?[{[]|new \p{Lu}\w*\(|Symbol\(|<(Buffer|ref) )/u.test(
    text,
  );
}
