import {
  type DictValue,
  type DictEntry,
  type Value,
  asDict,
  float,
  identity,
  propertyName,
  string,
} from "./value.ts";

type Form = NonNullable<DictValue["form"]>;

/** The first dict at each depth. It speaks for the places where the student has none. */
function firstDicts(value: Value, depth = 0, found: (DictValue | undefined)[] = []): typeof found {
  const dict = asDict(value);
  if (dict) found[depth] ??= dict;
  const parts = "items" in value ? value.items : (dict?.entries.map(([, item]) => item) ?? []);
  for (const part of parts) firstDicts(part, depth + 1, found);
  return found;
}

const keyText = (key: Value): string => propertyName(key) ?? identity(key);

/** A key that an object turned into text, in the type of the keys of the student's Map. */
function keyLike(key: Value, model: DictValue | undefined): Value {
  const kind = model?.entries[0]?.[0].kind;
  const name = keyText(key);
  if (kind === "boolean" && /^(true|false)$/.test(name)) return { kind, value: name === "true" };
  const isNumeric = (kind === "integer" || kind === "float") && String(Number(name)) === name;
  return isNumeric ? float(Number(name)) : string(name);
}

/**
 * The expected value for display. Where the plan leaves a choice, such as a Map or a plain object, it
 * takes the student's, so that the two sides differ only in what counts. Every part keeps its position.
 */
export function spelledLike(expected: Value, actual: Value | undefined, usualForm: Form): Value {
  let found: ReturnType<typeof firstDicts> | undefined;

  function spellDict(part: DictValue, own: DictValue | undefined, depth: number): DictValue {
    const dicts = (found ??= actual ? firstDicts(actual) : []);
    const model = own ?? dicts[depth];
    const isRecord =
      depth > 0 && part.entries.every(([key]) => key.kind === "string" && /^\p{L}\w+$/u.test(key.value));
    const chosen = model?.form ?? (isRecord ? "object" : (dicts.find(Boolean)?.form ?? usualForm));
    const fitsObject = part.entries.every(([key]) => propertyName(key) !== undefined);
    const ownItems = new Map(own?.entries.map(([key, item]) => [keyText(key), item]));
    const entries = part.entries.map(([key, item]): DictEntry => [
      part.lostKeyTypes ? keyLike(key, model) : key,
      spell(item, ownItems.get(keyText(key)), depth + 1),
    ]);
    return { kind: "dict", form: part.form ?? (fitsObject ? chosen : "map"), entries };
  }

  function spell(part: Value, own: Value | undefined, depth: number): Value {
    if (part.kind === "dict") return spellDict(part, asDict(own), depth);
    if (part.kind === "other" && part.fields)
      return { ...part, fields: spellDict(asDict(part)!, asDict(own), depth).entries };
    if ("items" in part) {
      const ownItems = own && "items" in own ? own.items : [];
      const items = part.items.map((item, index) => spell(item, ownItems[index] ?? ownItems[0], depth + 1));
      return { ...part, items };
    }
    if (part.kind === "none" && own?.kind === "none") return { kind: "none", form: part.form ?? own.form };
    return part.kind === "integer" && own?.kind === "integer" ? { form: own.form, ...part } : part;
  }

  return spell(expected, actual, 0);
}
