import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { run } from "../testing/command.ts";
import { needTool } from "../testing/tools.ts";
import { anyValue, soupOf } from "../testing/values.ts";
import { identity } from "../value/value.ts";
import { parseValue } from "./constant.ts";
import { toPython } from "./from-value.ts";
import { parseStatement } from "./parse.ts";
import { PythonError } from "./tokens.ts";

/** Prints each source's tree as nested lists, or null where CPython refuses it. */
const CPYTHON = `
import ast, json, sys, warnings
warnings.simplefilter("ignore")
SIGNS = dict(Add="+", Sub="-", Mult="*", Div="/", FloorDiv="//", Mod="%", Pow="**", BitOr="|", BitAnd="&", BitXor="^",
  And="and", Or="or", Not="not", USub="-", UAdd="+", Eq="==", NotEq="!=", Lt="<", LtE="<=", Gt=">", GtE=">=",
  In="in", NotIn="not in", Is="is", IsNot="is not")
sign = lambda operator: SIGNS[type(operator).__name__]
def tree(n):
  kind = type(n).__name__
  if n is None: return None
  if kind == "Constant": return n.value if isinstance(n.value, str) else [type(n.value).__name__, n.value]
  if kind == "Name": return ["name", n.id]
  if kind in ("List", "Tuple"): return ["list", *map(tree, n.elts)]
  if kind == "BinOp": return [sign(n.op), tree(n.left), tree(n.right)]
  if kind == "UnaryOp": return [sign(n.op), tree(n.operand)]
  if kind == "Compare": return ["compare", list(map(sign, n.ops)), *map(tree, [n.left, *n.comparators])]
  if kind == "Attribute": return [".", tree(n.value), n.attr]
  if kind == "Call": return ["call", tree(n.func), list(map(tree, n.args)), [[k.arg, tree(k.value)] for k in n.keywords]]
  if kind == "Subscript" and isinstance(n.slice, ast.Slice): return ["slice", *map(tree, [n.value, n.slice.lower, n.slice.upper])]
  if kind == "Subscript": return ["index", tree(n.value), tree(n.slice)]
  result = tree(n.values[0])
  for value in n.values[1:]: result = [sign(n.op), result, tree(value)]
  return result
def attempt(source):
  try: return tree(ast.parse(source, mode="eval").body)
  except SyntaxError: return None
print(json.dumps([attempt(source) for source in json.load(sys.stdin)]))`;

function literalTree(value) {
  if (value.kind === "list") return ["list", ...value.items.map(literalTree)];
  if (value.kind === "none") return null;
  return value.kind === "string" ? value.value : [value.kind === "float" ? "float" : "int", value.value];
}

function tree(part) {
  const shapes = {
    literal: () => literalTree(part.literal),
    name: () => ["name", part.name],
    list: () => ["list", ...part.items.map(tree)],
    binary: () => [part.operator, tree(part.left), tree(part.right)],
    unary: () => [part.operator, tree(part.operand)],
    compare: () => ["compare", part.operators, ...part.operands.map(tree)],
    attribute: () => [".", tree(part.owner), part.name],
    call: () => [
      "call",
      tree(part.callee),
      part.positional.map(tree),
      part.named.map(([name, own]) => [name, tree(own)]),
    ],
    slice: () => ["slice", tree(part.owner), ...part.bounds.map(tree)],
    index: () => ["index", tree(part.owner), tree(part.index)],
  };
  return shapes[part.kind]();
}

function attempt(source) {
  try {
    return tree(parseStatement(source).value);
  } catch (error) {
    if (error instanceof PythonError) return null;
    throw error;
  }
}

const OPERATORS = "+,-,*,/,//,%,**,|,&,^,and,or,==,!=,<,<=,>,>=,in,not in,is,is not".split(",");
const LITERALS = [
  "1.",
  ".5",
  "1_000",
  "0x1F",
  "0o17",
  "0b11",
  "2E-3",
  "007",
  "1__0",
  "'a' \"b\"",
  "r'\\n'",
  "'\\x41\\101\\u00e9\\q'",
  "'''a'b'''",
];

const expression = fc.letrec((tie) => {
  const inner = tie("expression");
  const shaped = (shape, ...parts) => fc.tuple(...parts).map((own) => shape.replace(/@/g, () => own.shift()));
  const name = fc.constantFrom("a", "b", "été");
  return {
    expression: fc.oneof(
      { maxDepth: 4 },
      fc.oneof(name, fc.constantFrom(...LITERALS), shaped("-@", name), shaped("-@ ** b", name)),
      { weight: 5, arbitrary: shaped("@ @ @", inner, fc.constantFrom(...OPERATORS), inner) },
      shaped("not @", inner),
      shaped("(@)", inner),
      shaped("(@,)", inner),
      shaped("[@, @]", inner, inner),
      shaped("f(@, key=@)", inner, inner),
      shaped("a.b[@]", inner),
      shaped("a[@:]", inner),
    ),
  };
}).expression;

describe("the Python parser", () => {
  test("builds the trees that CPython builds, and refuses what it refuses", async (context) => {
    const sources = fc.sample(expression, { numRuns: 5 * fc.readConfigureGlobal().numRuns });
    const { stdout, stderr } = await run(needTool("python", context), ["-X", "utf8", "-c", CPYTHON], {
      input: JSON.stringify(sources),
    });
    expect(stderr).toBe("");
    const trees = JSON.parse(stdout);
    expect(trees.filter(Boolean).length).toBeGreaterThan(sources.length / 3);
    sources.forEach((source, index) => expect(attempt(source), source).toEqual(trees[index]));
  });

  test("reads back every value that we write as Python", () => {
    fc.assert(
      fc.property(anyValue, (value) => {
        expect(identity(parseValue(toPython(value)))).toBe(identity(value));
      }),
    );
  });

  test("never throws anything but an error with an offset", () => {
    const pieces = [
      ...OPERATORS,
      ...LITERALS,
      ..."()[]{},:.=;#\\\n'\" 09ejx_",
      "0x",
      "0b_",
      "1e",
      "set(",
      "float(",
      "None",
      "lambda",
      "'\\U99999999'",
    ];
    fc.assert(
      fc.property(soupOf(pieces, 8), fc.constantFrom(parseStatement, parseValue), (source, parse) => {
        try {
          parse(source);
        } catch (error) {
          expect(error).toBeInstanceOf(PythonError);
          expect(error.offset).toBeLessThanOrEqual(source.length);
        }
      }),
    );
  });

  test.for([
    ["f(1", 3, /expected "," or "\)", found the end/],
    ["[x for x in y]", 3, /comprehensions are not supported/],
    ["f(‘a’)", 2, /use a straight quote/],
    ["f(a=1, 2)", 7, /follows a named one/],
    ["f(b'x')", 2, /bytes/],
    ["[".repeat(5000), 200, /nested more than 200 deep/],
    [`1${"+1".repeat(5000)}`, 400, /nested more than 200 deep/],
  ])("says where and why it refuses input %#", ([source, offset, cause]) => {
    expect(() => parseStatement(source)).toThrow(
      expect.objectContaining({ offset, message: expect.stringMatching(cause) }),
    );
  });

  test("refuses an expected value that would take for ever to work out", () => {
    expect(() => parseValue("9 ** 9 ** 9")).toThrow(/too large/);
    expect(() => parseValue("'a' * 10 ** 12")).toThrow(PythonError);
  });
});
