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
  expect(repairFormOf([{ before, after }])).toEqual({ removes, adds });
});
