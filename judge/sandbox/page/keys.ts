// What a key does to a control in a browser, where Testing Library's user does nothing or gives up.

/** Gives the control the value that `change` sets, with the events that a user's change has. */
function edit(
  control: HTMLInputElement | HTMLSelectElement,
  change: () => void,
  types = ["input", "change"],
): void {
  const { value: before, ownerDocument } = control;
  change();
  if (control.value === before) return;
  for (const type of types)
    control.dispatchEvent(new ownerDocument.defaultView!.Event(type, { bubbles: true }));
}

const STEPS: Record<string, number> = { ArrowUp: 1, ArrowDown: -1 };
const SLIDES: Record<string, number> = {
  ...STEPS,
  ArrowRight: 1,
  ArrowLeft: -1,
  Home: -Infinity,
  End: Infinity,
};
const CHOICES: Record<string, number> = { ...SLIDES, ArrowUp: -1, ArrowDown: 1 };

/** React watches the field's own `value`, and takes a change that went through it for a script's. */
function setValue(field: HTMLInputElement, value: string): void {
  Reflect.set(field.ownerDocument.defaultView!.HTMLInputElement.prototype, "value", value, field);
  // The user keeps what it typed under a symbol, and would go on from there.
  for (const key of Object.getOwnPropertySymbols(field))
    if (key.description === "Displayed value in UI") Reflect.set(field, key, undefined);
}

function step(field: HTMLInputElement, steps: number): void {
  const [least, most] = field.type === "range" ? [0, 100] : [-Infinity, Infinity];
  const wanted = Number(field.value) + steps * (Number(field.step) || 1);
  const value = Math.max(Number(field.min || least), Math.min(Number(field.max || most), wanted));
  edit(field, () => setValue(field, String(Number(value.toPrecision(12)))));
}

function choose(list: HTMLSelectElement, steps: number): void {
  const options = [...list.options].filter((own) => own.selected || !own.disabled);
  const at = options.findIndex((own) => own.selected) + steps;
  const option = options[Math.max(0, Math.min(options.length - 1, at))];
  if (option) edit(list, () => (option.selected = true));
}

/** Undefined where the key is left to Testing Library. */
export function effectOf(key: string, target: Element): (() => void) | undefined {
  if (target.localName === "summary" && /^(Enter| )$/.test(key)) return () => (target as HTMLElement).click();
  if (target.matches("select:not([multiple])") && key in CHOICES)
    return () => choose(target as HTMLSelectElement, CHOICES[key]!);
  const field = target as HTMLInputElement;
  if (target.localName !== "input" || field.readOnly) return undefined;
  if (field.type === "search" && key === "Escape")
    return () => edit(field, () => setValue(field, ""), ["input"]);
  const steps = field.type === "range" ? SLIDES[key] : field.type === "number" ? STEPS[key] : undefined;
  return steps === undefined ? undefined : () => step(field, steps);
}
