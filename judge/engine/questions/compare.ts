// Holds what a student wrote against the expected value, whose type says how to read it.
import type { Question } from "../../plan/plan.ts";
import { type Comparison, equal } from "../../value/equal.ts";
import { NONE, type Value, float, integer, list, string } from "../../value/value.ts";
import { chosenIn } from "./answers.ts";
import { booleanIn, isBlank, itemsIn, numberIn, rowsIn, structureIn, unquoted } from "./typed.ts";
import { type WrittenAnswer, entriesIn, flowText } from "./written.ts";

/** It equals no answer. */
const MISFIT: Value = { kind: "other", label: "misfit" };

function numbersIn(written: WrittenAnswer, expected: Value): Value[] {
  const text = numberIn(written);
  if (text === undefined) return [];
  if (/^-?\d+$/.test(text)) return [integer(BigInt(text))];
  const value = Number(text);
  const own = Number.isInteger(value) ? integer(value) : float(value);
  // In English, 26,093 is a whole number.
  const isGrouped = expected.kind === "integer" && /^-?[1-9]\d{0,2},\d{3}$/.test(unquoted(written as string));
  return isGrouped ? [own, integer(Number(text.replace(".", "")))] : [own];
}

/** The ways to take it as so many items. A table's last lines may be empty rows, or just the end of the text. */
function itemListsIn(written: WrittenAnswer, wanted: Value[]): WrittenAnswer[][] {
  if (!wanted.some((item) => "items" in item || item.kind === "dict")) {
    const items = itemsIn(written);
    const [only] = items?.length === 1 ? items : [];
    const isSpaced = typeof only === "string" && typeof written === "string" && unquoted(only) === only;
    return items ? [items, ...(isSpaced ? [only.split(/\s+/)] : [])] : [];
  }
  const rows = [...(rowsIn(written) ?? [])];
  const isSpare = (row: WrittenAnswer | undefined): boolean =>
    typeof written === "string" && isBlank(row ?? "-");
  while (rows.length > wanted.length && isSpare(rows.at(-1))) rows.pop();
  const structure = structureIn(written);
  return Array.isArray(structure) ? [rows, structure] : [rows];
}

class Reader {
  constructor(private readonly tolerance: Comparison["tolerance"]) {}

  /** Of the readings that the type allows, the one that equals `expected`, if any does. */
  read(written: WrittenAnswer, expected: Value, unordered = false): Value {
    const fits = (value: Value): boolean => equal(expected, value, { tolerance: this.tolerance, unordered });
    return this.readings(written, expected, unordered).find(fits) ?? MISFIT;
  }

  private readings(written: WrittenAnswer, expected: Value, unordered: boolean): Value[] {
    switch (expected.kind) {
      case "integer":
      case "float":
        return numbersIn(written, expected).map((value) =>
          "form" in expected && value.kind === "integer" ? { ...value, form: expected.form } : value,
        );
      case "string": {
        const text = flowText(written, true);
        const isSame = (own: string): boolean => own.normalize() === expected.value.normalize();
        return [text, text.trim(), `${text.trim()}\n`, unquoted(text)].some(isSame) ? [expected] : [];
      }
      case "boolean":
        return booleanIn(written) === expected.value ? [expected] : [];
      case "none":
        return /^(|-|~|null|none|undefined)$/i.test(flowText(written, true).trim()) ? [expected] : [];
      case "list":
      case "set":
        return itemListsIn(written, expected.items)
          .filter(({ length }) => length === expected.items.length)
          .map((items) => ({
            kind: expected.kind,
            items: items.map((item, index) =>
              unordered || expected.kind === "set"
                ? this.readAsAny(item, expected.items)
                : this.read(item, expected.items[index]!),
            ),
          }));
      case "dict": {
        const given = entriesIn(structureIn(written));
        if (given?.length !== expected.entries.length) return [];
        const entries = given.map((entry) => this.readAsAny(entry, expected.entries.map(list)));
        const pairs = entries.map((entry): [Value, Value] =>
          entry.kind === "list" ? [entry.items[0]!, entry.items[1]!] : [MISFIT, NONE],
        );
        return [{ ...expected, entries: pairs }];
      }
      default:
        return [];
    }
  }

  private readAsAny(written: WrittenAnswer, candidates: Value[]): Value {
    for (const candidate of candidates) {
      const value = this.read(written, candidate);
      if (value !== MISFIT) return value;
    }
    return MISFIT;
  }
}

export function isRightAnswer({ answer, choices, comparison }: Question, written: WrittenAnswer): boolean {
  if (!answer) return false;
  if (!choices)
    return new Reader(comparison.tolerance).read(written, answer, comparison.unordered) !== MISFIT;
  const wanted = answer.kind === "set" ? answer.items : [answer];
  return equal(list(wanted), list(chosenIn(written, choices).map(string)), { unordered: true });
}
