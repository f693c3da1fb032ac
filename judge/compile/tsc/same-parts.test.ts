import { expect, test } from "vitest";
import { grade, planOf } from "../../testing/command.ts";

/** `#` is the place of the type that varies. */
const PLACES = [
  "{ (x: string): #; (x: number): number }",
  "{ (x: #): 1; (x: number): 2 }",
  "{ (x: 1): 1; (x: 2): #; (x: 3): 3 }",
  "{ new (x: 1): { a: # }; new (x: 2): { b: 2 } }",
  "{ new (): { a: 1 }; made: # }",
  "{ (): 1; new (): { a: # } }",
  "{ m(x: 1): #; m(x: 2): 2 }",
  "((x: 1) => #) & ((x: 2) => 2)",
  "<T extends #[]>(x: 1) => 1",
  "<T = #>(x: T) => T",
  "<T>(x: T) => T extends 1 ? { a: # } : { a: string }",
  "<T>(x: T) => { [K in keyof T]: # }",
  "(this: #, x: 1) => void",
  "{ (...rest: #[]): 1; (x: 2): 2 }",
  "{ (...rest: [1, #]): 1; (x: 2): 2 }",
  "(x: unknown) => x is #[]",
  "{ [key: string]: # }",
  "{ [key: number]: #; [key: symbol]: 1 }",
  "{ get a(): # }",
  "Promise<1> & { a: # }",
  "Map<1, 1> & { a: # }",
  "Date & { a: # }",
  "string & { brand: # }",
  "[1, #?, ...2[]]",
  "{ kind: 1; value: # } | { kind: 2; value: string } | null",
  "Generator<1, #, 2>",
  "Deep<Deep<Deep<Deep<Deep<Deep<Deep<Deep<Deep<Deep<#>>>>>>>>>>",
  "Chain<#>",
];
const AROUND = ["@", "Promise<@>", "Map<1, @>", "[0, @]", "{ inner: @ } | 0", "Chain<@>"];

const code = `type Deep<T> = { inner: T };
type Chain<T> = { next?: Chain<T>; value: T };
interface Box<T> { map<U>(f: (x: T) => U): Box<U>; pair<U>(u: U): Box<[T, U]>; get(x: 1): T; get(x: 2): 2 }
interface Twin<T> { map<U>(f: (x: T) => U): Twin<U>; pair<U>(u: U): Twin<[T, U]>; get(x: 1): T; get(x: 2): 2 }
interface Loose<T> { map<U>(f: (x: T) => U): Loose<U>; pair<U>(u: U): Loose<[T, U]>; get(x: 1): any; get(x: 2): 2 }
class Pile<T> { constructor(readonly top: T) {} }`;

/** In portions, since one check has a time limit. */
async function accepted(rows) {
  if (rows.length === 0) return [];
  const own = rows.slice(0, 120);
  const { statuses, hintCodes } = await grade({
    plan: planOf(own.map(([type, is]) => ({ type, is }))),
    code,
  });
  expect(hintCodes.flat()).not.toContain("type-error");
  return [...own.filter((_, index) => statuses[index] === "correct"), ...(await accepted(rows.slice(120)))];
}

const shapes = PLACES.flatMap((place) => AROUND.map((around) => around.replace("@", `(${place})`)));
const filled = (given, wanted) =>
  shapes.map((shape) => [given, wanted].map((own) => shape.replace("#", own)));

test("any differs from another type, wherever it stands", async () => {
  const rows = [
    ...filled("any", "string"),
    ...filled("unknown", "any").filter(([type]) => !type.includes("T = ")),
    ["<T>(x: T) => any", "<T>(x: T) => T"],
    ["{ <T>(x: T): any; (x: 1, y: 1): 1 }", "{ <T>(x: T): T; (x: 1, y: 1): 1 }"],
    ["{ (x: any): any; (x: 1): 1 }", "(x: 1) => 1"],
    ["Loose<1>", "Box<1>"],
    ["{ (x: 1): { readonly a: 1 }; (x: 2): 2 }", "{ (x: 1): { a: 1 }; (x: 2): 2 }"],
  ];
  expect(await accepted(rows)).toEqual([]);
});

test("the same type passes there, also when it is written another way", async () => {
  const rows = [
    ...filled("any", "any"),
    ...filled("({ a: 1; b: any })", "({ a: 1; b: any })"),
    ...filled("({ a: 1 } & { b: 2 })", "({ b: 2; a: 1 })").filter(([type]) => !/Date|brand/.test(type)),
    ["(...given: [a: 1, ...b: 2[]]) => { a: 1 } & { b: 2 }", "(a: 1, ...b: 2[]) => { a: 1; b: 2 }"],
    ["((x: 1) => 1) & ((x: 2) => 2)", "{ (x: 1): 1; (x: 2): 2 }"],
    ["Twin<1>", "Box<1>"],
    ["typeof Pile<1>", "new (top: 1) => Pile<1>"],
  ];
  expect(await accepted(rows)).toEqual(rows);
});
