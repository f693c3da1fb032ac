// Puts the usual steps of Testing Library in words. Any other case is shown as its code.
import type { Messages } from "../../messages/catalogue.ts";

const TEXT = String.raw`"[^"\\\n]{0,100}"|'[^'\\\n]{0,100}'`;
const TARGET = [
  String.raw`screen\.getByRole\((?<role>${TEXT})(?:,\s*\{\s*name:\s*(?<name>${TEXT})\s*\})?\)`,
  String.raw`screen\.getBy(?:LabelText|PlaceholderText)\((?<field>${TEXT})\)`,
  String.raw`screen\.getByText\((?<text>${TEXT})\)`,
  String.raw`document\.querySelector\((?<selector>${TEXT})\)!?`,
].join("|");
const STEP = new RegExp(String.raw`^await user\.(?<verb>\w+)\((?:${TARGET})(?:,\s*(?<value>${TEXT}))?\);?$`);

/** `Milk{Enter}` is a text and then a key. Any other use of a brace stays as it is written. */
function keysIn(typed = ""): string {
  const parts = typed.split(/\{([A-Z][a-zA-Z]+)\}/);
  if (parts.length === 1 || /[{[]/.test(parts.join(""))) return `"${typed}"`;
  return parts.flatMap((part, index) => (index % 2 === 1 ? part : part ? `"${part}"` : [])).join(" + ");
}

export function stepInWords(code: string, { step, roles }: Messages["web"]): string | undefined {
  const found = STEP.exec(code.trim())?.groups;
  if (!found || !Object.hasOwn(step, found.verb!)) return undefined;
  const [role, name, field, text, selector, value] = [
    "role",
    "name",
    "field",
    "text",
    "selector",
    "value",
  ].map((key) => found[key]?.slice(1, -1));
  const sort = field === undefined ? role : "textbox";
  if (sort !== undefined && !Object.hasOwn(roles, sort)) return undefined;
  const label = name ?? field ?? text;
  const target =
    selector ??
    [sort && roles[sort as keyof typeof roles], label !== undefined && `"${label}"`]
      .filter(Boolean)
      .join(" ");
  return step[found.verb as keyof typeof step](target, found.verb === "type" ? keysIn(value) : `"${value}"`);
}
