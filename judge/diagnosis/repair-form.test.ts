import { expect, test } from "vitest";
import { repairFormOf } from "./repair-form.ts";

test.for([
  ["0", "(items[0])", "0", "_ [ 0 ]"],
  ["<", "<=", "<", "<="],
  ["seen.includes( x )", "!(seen.includes(x))", "", "!"],
  ["a - b /*$loop*/", "Math.abs(a - b)", "", "Math .abs"],
  ["this.total", "this.count", "._", "._"],
  ["list.pop()", "list.shift()", ".pop", ".shift"],
  ["'yes'", '"Yes"', '"yes"', '"Yes"'],
  ["a - b", "b - a", "", ""],
  ["", "return größte;", "", "return _"],
])("from `%s` to `%s`", ([before, after, removes, adds]) => {
  expect(repairFormOf(before, [{ start: 0, end: before.length, text: after }])).toEqual({ removes, adds });
});

test.for([
  ["list.pop()", "pop", "shift", ".pop", ".shift"],
  ["Math.min(a, b)", "min", "max", ".min", ".max"],
  ["[...keys]", "keys", "values", "_", "_"],
])("in `%s`, from `%s` to `%s`", ([code, name, text, removes, adds]) => {
  const start = code.indexOf(name);
  expect(repairFormOf(code, [{ start, end: start + name.length, text }])).toEqual({ removes, adds });
});
