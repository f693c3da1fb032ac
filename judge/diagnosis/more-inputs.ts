// Makes more inputs in the likeness of the visible ones. An exercise does not say which inputs it allows,
// so these keep to what the visible ones have in common: their range, their order and their shape.
import { type Splice, replace, spliced } from "../analysis/splice.ts";
import { type Node, keyName, visit } from "../analysis/syntax.ts";
import { addTo, firstOfEach } from "../collections.ts";
import { CodeError, parseFragment } from "../compile/fragments.ts";
import { readLiteral } from "../compile/literal.ts";
import { readSnippet } from "../compile/snippet.ts";
import { show } from "../value/show.ts";
import { type Value, float, identity, isNumber, list, propertyName, string } from "../value/value.ts";
import type { EditableFile } from "./editable-file.ts";
import type { VisibleCase, VisibleContext } from "./input.ts";
import { SeededRandom } from "./random.ts";

const COUNT = 36;

interface Invented extends VisibleContext {
  /** It is more likely to lie outside the exercise. */
  isBold: boolean;
}

/** A value in a case. Those with one `role`, such as a function's first argument, are alike. */
interface Slot {
  role: string;
  value: Value;
  start: number;
  end: number;
}

/** The student's own numbers and names, at which their code is likely to turn. */
interface Written {
  numbers: number[];
  names: string[];
}

function writtenIn(codes: EditableFile[]): Written {
  const literals = codes.flatMap((code) =>
    code.nodes.flatMap((node) =>
      node.type === "Literal" ? [{ value: node.value, parent: code.parentOf(node)! }] : [],
    ),
  );
  const isChoice = (parent: Node): boolean =>
    /^(ArrayExpression|SwitchCase)$/.test(parent.type) ||
    (parent.type === "BinaryExpression" && parent.operator.includes("="));
  return {
    numbers: literals.flatMap(({ value }) => (typeof value === "number" ? value : [])),
    names: literals.flatMap(({ value, parent }) =>
      typeof value === "string" && isChoice(parent) ? value : [],
    ),
  };
}

function unlessUnreadable<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch (error) {
    if (error instanceof CodeError) return undefined;
    throw error;
  }
}

function argumentSlots(code: string): Slot[] {
  const slots: Slot[] = [];
  const taken = new Set<Node>();
  const tree = unlessUnreadable(() => parseFragment(code));
  if (!tree) return [];
  visit(tree, (node) => {
    if (taken.has(node)) return false;
    if (node.type !== "CallExpression" && node.type !== "NewExpression") return true;
    const name = node.callee.type === "Identifier" ? node.callee.name : keyName(node.callee);
    node.arguments.forEach((argument, index) => {
      const value = unlessUnreadable(() => readLiteral(argument));
      if (!value) return;
      taken.add(argument);
      slots.push({ role: `${name} ${index}`, value, start: argument.start, end: argument.end });
    });
    return true;
  });
  return slots;
}

/** The arguments of a case that is nothing but a call of this function, with each of them written out. */
export function literalArguments(input: string, name: string): Value[] | undefined {
  const slots = argumentSlots(input);
  const frame = spliced(
    input,
    slots.map((slot) => replace(slot, "")),
  );
  const isBare = frame.replace(/[\s,;]/g, "") === `${name}()`;
  return isBare ? slots.map(({ value }) => value) : undefined;
}

/** A first number that counts the rest is left as it is. */
function inputSlots(stdin: string): Slot[] {
  const words = [...stdin.matchAll(/\S+/g)];
  const isCounted = [words.length - 1, stdin.trim().split("\n").length - 1].includes(Number(words[0]?.[0]));
  return words.slice(Number(isCounted)).map(({ 0: word, index }, place) => {
    const isNumeric = String(Number(word)) === word;
    return {
      role: `${isNumeric} ${words.length > 4 ? "" : place}`,
      value: isNumeric ? float(Number(word)) : string(word),
      start: index,
      end: index + word.length,
    };
  });
}

function fieldsOf(record: Value): Value[] {
  if (record.kind === "dict") return record.entries.map(([, value]) => value);
  return record.kind === "list" ? record.items : [];
}

class Inventor {
  private readonly known = new Map<string, Value[]>();
  private readonly random = new SeededRandom(7);
  /** It may go a little past the range of what it has seen. */
  isBold = false;

  constructor(private readonly written: Written) {}

  learn(role: string, value: Value): void {
    addTo(this.known, role, value);
    if ("items" in value) for (const item of value.items) this.learn(`${role}[]`, item);
    if (value.kind === "dict")
      for (const [key, item] of value.entries) this.learn(`${role}.${propertyName(key)}`, item);
  }

  vary(role: string, value: Value, keepsShape: boolean): Value {
    const alike = this.known.get(role)!;
    if (isNumber(value))
      return value.kind === "integer" && value.form === "bigint"
        ? value
        : float(this.number(alike.filter(isNumber).map((own) => Number(own.value))));
    if (value.kind === "string")
      return string(
        this.text(
          value.value,
          alike.flatMap((own) => (own.kind === "string" ? own.value : [])),
        ),
      );
    if (value.kind === "dict")
      return {
        ...value,
        entries: value.entries.map(([key, item]) => [
          key,
          this.vary(`${role}.${propertyName(key)}`, item, true),
        ]),
      };
    if (value.kind === "boolean") return { kind: "boolean", value: this.random.below(2) === 0 };
    return value.kind === "list" ? this.list(role, value.items, keepsShape) : value;
  }

  private pick<T>(items: T[]): T {
    return items[this.random.below(items.length)]!;
  }

  private number(seen: number[]): number {
    const least = Math.min(...seen);
    const highest = Math.max(...seen);
    // A few small numbers say little about where the range ends.
    const most = this.isBold && highest - least < 6 && highest < 10 ? least + 6 : highest;
    const near = [...this.written.numbers, ...seen]
      .flatMap((own) => [own, own, own - 1, own + 1])
      .filter((own) => own >= least && own <= most);
    const between = least + this.random.below(Math.min(1e6, Math.floor(most - least)) + 1 || 1);
    return this.random.below(2) === 0 ? this.pick(near.length > 0 ? near : seen) : between;
  }

  /** Only letters, words and digits are moved about. Other text has some form, which must stay. */
  private text(given: string, seen: string[]): string {
    const { names } = this.written;
    // A text that the code knows by name is one of a fixed few.
    if (seen.some((own) => own.length > 1 && names.includes(own))) return this.pick([...seen, ...names]);
    const first = this.random.below(3) === 0 ? this.pick(seen) : given;
    const second = this.pick(seen);
    if (seen.every((own) => /^[^\p{L}\d\s]*$/u.test(own)))
      return [...(first + second).slice(this.random.below(3))]
        .filter(() => this.random.below(4) > 0)
        .join("");
    if (first.length < 2 || this.random.below(3) === 0) return first;
    if (/^\p{L}+( \p{L}+)+$/u.test(first) && second)
      return first
        .split(" ")
        .map((word) => this.pick([word, ...second.split(" ")]))
        .join(" ");
    const kindOf = (character: string): string =>
      character
        .replace(/\p{Ll}/u, "a")
        .replace(/\p{Lu}/u, "A")
        .replace(/\d/, "0");
    const characters = [...seen.join("")];
    return [...first]
      .map((own) =>
        this.random.below(3) === 0
          ? this.pick(characters.filter((other) => kindOf(other) === kindOf(own)))
          : own,
      )
      .join("");
  }

  private list(role: string, items: Value[], keepsShape: boolean): Value {
    const lists = this.known.get(role)!.flatMap((own) => (own.kind === "list" ? [own.items] : []));
    const all = lists.flat();
    const lengths = lists.map(({ length }) => length);
    const spread = Math.max(...lengths) - Math.min(...lengths);
    // Rows of one width, in lists of any length, are records and no grid.
    const widths = new Set(all.map((item) => (item.kind === "list" ? item.items.length : undefined)));
    const isFree = !keepsShape && widths.size === 1 && (widths.has(undefined) || spread > 0);
    const length =
      Math.min(...lengths) + this.random.below(spread > 0 && this.isBold ? spread + 4 : spread + 1);
    let varied = (
      isFree ? Array.from({ length }, () => this.pick(items.length > 0 ? items : all)) : items
    ).map((item) => this.vary(`${role}[]`, item, true));
    const order = (a: Value, b: Value): number =>
      "value" in a && "value" in b ? Number(a.value > b.value) - Number(a.value < b.value) : 0;
    if (lists.every((own) => own.every((item, index) => index === 0 || order(own[index - 1]!, item) <= 0)))
      varied.sort(order);
    if (isFree && lists.every((own) => new Set(own.map(identity)).size === own.length))
      varied = firstOfEach(varied, identity);
    // An exercise whose cases have no ties in a field may leave open what a tie does.
    for (const at of isFree ? fieldsOf(all[0]!).keys() : []) {
      const keyOf = (item: Value): string => identity(fieldsOf(item)[at] ?? item);
      if (lists.every((own) => new Set(own.map(keyOf)).size === own.length))
        varied = firstOfEach(varied, keyOf);
    }
    return list(varied);
  }
}

export function moreInputs(
  contexts: VisibleContext[],
  codes: EditableFile[],
  count: number = COUNT,
): Invented[] {
  const inventor = new Inventor(writtenIn(codes));
  const slots = new Map<VisibleCase, { ofCode: Slot[]; ofInput: Slot[] }>();
  for (const own of contexts.flatMap(({ cases }) => cases)) {
    slots.set(own, {
      ofCode: own.code ? argumentSlots(own.input) : [],
      ofInput: inputSlots(own.testCase.stdin ?? ""),
    });
    for (const { role, value } of Object.values(slots.get(own)!).flat()) inventor.learn(role, value);
  }
  const varied = (own: VisibleCase): VisibleCase => {
    const { ofCode, ofInput } = slots.get(own)!;
    const keepsShape = ofCode.filter(({ value }) => value.kind === "list").length > 1;
    const changes = (all: Slot[], write: (value: Value) => string): Splice[] =>
      all.map((slot) => replace(slot, write(inventor.vary(slot.role, slot.value, keepsShape))));
    const input = spliced(
      own.input,
      changes(ofCode, (value) => show(value, Infinity)),
    );
    const stdin =
      own.testCase.stdin &&
      spliced(
        own.testCase.stdin,
        changes(ofInput, (value) => String("value" in value && value.value)),
      );
    const snippet =
      own.code && readSnippet(input, { givesValue: !own.testCase.isStatement, mustThrow: false });
    const isRunnable = typeof snippet === "object" && !snippet.hasTypeScript;
    return { ...own, ...(isRunnable && { input, code: snippet.code }), testCase: { ...own.testCase, stdin } };
  };
  const keyOf = ({ cases }: VisibleContext): string =>
    JSON.stringify(cases.map(({ input, testCase }) => [input, testCase.stdin]));
  const made = new Map<string, Invented>();
  for (let index = 0; index < count; index++) {
    const model = contexts[index % contexts.length]!;
    inventor.isBold = index >= count / 2;
    const context = { ...model, cases: model.cases.map(varied), isBold: inventor.isBold };
    if (!made.has(keyOf(context))) made.set(keyOf(context), context);
  }
  return [...made.values()];
}
