import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { linesOf } from "../import/doctest/lines.ts";
import { folderWith } from "../testing/folders.ts";
import { renderStatement } from "./render.ts";
import { elementsIn, textIn, treeOf } from "./tree.ts";

const render = (text, format = "md", folder = folderWith()) =>
  renderStatement(folder.write({ [`description.${format}`]: text }).root, "en", { mediaUrl: () => "" });
const shown = ({ html }) => textIn(treeOf(html, "f")).trim();

const TEXTS = [
  ..."Promise<number> Array<object> Array<code> Promise<Data> List<Input> List<Link> Box<Template> Pair<B>".split(
    " ",
  ),
  ..."Props<P> Cell<TD> Array<Image> Set<a> Promise<Array<number>> vector<std::string> List<?> Cafés<B>".split(
    " ",
  ),
  ..."<naam> </naam> <T> <title> <textarea> <script> <style> <select> <iframe> <svg> <plaintext> <body> <td>".split(
    " ",
  ),
  "Map<string, number>",
  "Pair<A, B>",
  "Record<K, V[]>",
  "<T>(x: T)",
  "<U>(x: U)",
  "<S extends object>",
  "Box<B = string>",
  "a<b and c>d",
  "i<p && x==y>z",
  "x<y",
  "<Button />",
];

describe.for(["md", "html"])("what only looks like a tag is text, in %s", (format) => {
  test.for(TEXTS)("%s", (text) => {
    const heading = format === "md" ? `# A ${text}\n\n` : `<h1>A ${text}</h1>`;
    const statement = render(`${heading}${text} and ${text} <b>end</b>`, format);
    expect(statement).toMatchObject({ title: `A ${text}`, warnings: [] });
    expect(shown(statement)).toBe(`${text} and ${text} end`);
    expect(statement.html).toContain("<b>end</b>");
  });

  test("in any company", () => {
    const folder = folderWith();
    const piece = fc.oneof(
      fc.constantFrom(...TEXTS.filter((text) => !/^<\/|^x<y/.test(text))),
      fc.constantFrom("<b>w</b>", "<A HREF=#a>w</A>", "<code>w</code>", "x<SUP>w</SUP>"),
    );
    fc.assert(
      fc.property(
        fc.array(fc.tuple(piece, fc.constantFrom(" ", "\n", "\n\n")), { maxLength: 8 }),
        (parts) => {
          const source = `Start ${parts.flat().join("")}`;
          const words = (text) => text.trim().split(/\s+/);
          expect(words(shown(render(source, format, folder)))).toEqual(
            words(source.replace(/<[^<>]*>w<[^<>]*>/g, "w")),
          );
        },
      ),
      { seed: 9, numRuns: 150 },
    );
  });
});

test.for([
  ["md", "a<BR>b x<SUP>2</SUP> <b>Pair<B></b>", "<p>a<br>b x<sup>2</sup> <b>Pair&#x3C;B></b></p>"],
  [
    "md",
    "<T>\n*a*\n\n<script> *b*\n\n`</script>`",
    "<p>&#x3C;T><em>a</em></p><p>&#x3C;script> <em>b</em></p><p><code>&#x3C;/script></code></p>",
  ],
  ["md", "Box<Title> <title>a</title> <my-tip>b</my-tip>", "<p>Box&#x3C;Title>  b</p>"],
  [
    "md",
    "[key: string]: number\n\n[a]\n\n[a]: #b",
    '<p>[key: string]: number</p><p><a href="#statement-b">a</a></p>',
  ],
  ["html", "<UL><LI>a<LI>b</UL><p>Cc<p>d", "<ul><li>a</li><li>b</li></ul><p>Cc</p><p>d</p>"],
  ["html", "<div center>a</div><script>if (a<b) f('<i>')</script>", "<div>a</div>"],
  ["html", "<!DOCTYPE html><html><head><title>a</title><body>b", "b"],
  ["html", "<header>a</header><footer>b</footer>", "<div>a</div><div>b</div>"],
  [
    "html",
    '<iframe src="https://example.org/"/>rest',
    '<a class="embed" href="https://example.org/" rel="noreferrer">Video or page (on example.org)</a>rest',
  ],
])("tags stay tags, in %s: %j", ([format, text, html]) => {
  expect(render(text, format).html.replaceAll("\n", "")).toBe(html);
});

test("examples in HTML are read as students see them", () => {
  const lines = linesOf("a.html", "<pre>>>> type(1)\n<class 'int'></pre>");
  expect(lines).toContainEqual({ text: "<class 'int'>", number: 2 });
});

describe("a table's row", () => {
  const cellsOf = (text) =>
    elementsIn(treeOf(render(text).html, "f"))
      .filter(({ tagName }) => /^t[dh]$/.test(tagName))
      .map((cell) => textIn(elementsIn(cell).find(({ tagName }) => tagName === "annotation") ?? cell));
  const CELLS = [
    ["$$|x|$$", "|x|"],
    ["$$\\|x\\|$$", "\\|x\\|"],
    ["\\(|x| + |y|\\)", "|x| + |y|"],
    ["`string | number`", "string | number"],
    ["`a \\| b`", "a | b"],
    ["``a || `b` c``", "a || `b` c"],
    ["<code>a | b</code>", "a | b"],
    ["a \\| b", "a | b"],
    ["plain", "plain"],
  ];

  test("keeps the bars in code and formulas, in the header and in a quotation too", () => {
    const pair = fc.tuple(fc.constantFrom(...CELLS), fc.constantFrom(...CELLS));
    fc.assert(
      fc.property(
        pair,
        pair,
        fc.constantFrom("", "> "),
        fc.constantFrom("", "|"),
        (head, body, indent, edge) => {
          const row = (cells) => `${indent}${edge}${cells.map(([written]) => written).join(" | ")}${edge}`;
          const table = [head, [["---"], ["---"]], body].map(row).join("\n");
          expect(cellsOf(`Text\n\n${table}`)).toEqual([...head, ...body].map(([, text]) => text));
        },
      ),
      { seed: 3, numRuns: 100 },
    );
  });

  test.for([
    ["| x | string | number |", ["x", "string | number"]],
    ["| x | y | |", ["x", "y"]],
    ["| ` | ` |", ["`", "`"]],
    ["| $$ | $$ |", ["$$", "$$"]],
  ])("%s", ([row, cells]) => {
    expect(cellsOf(`| a | b |\n|---|---|\n${row}`).slice(2)).toEqual(cells);
  });
});

test.for([
  ["<select><option>a</select>", "<select> is left out"],
  ["<script>f()</script>", "<script> is left out"],
  ['Name: <input type="text">', "<input> is left out"],
  ["<naam>Jan</naam>", "<naam> is no element"],
  ["some <b>bold", "<b> is read as a tag"],
  ["<video>a</video>", "<video> has no address"],
  ["[a](ftp://example.org/a)", "ftp://example.org/a is left out"],
  ["![a](<één b.png>)", "no such file"],
  ["<!-- a", "never closed"],
  ["{% comment %}", "never closed"],
  ["[^a]: Note", "nothing refers"],
  ["$$\\href{https://example.org}{a}$$", "cannot use \\href"],
  ["<math><mfenced><mi>a</mi></mfenced></math>", "<mfenced> is not drawn"],
  ["a | b\n-|-\n1 | 2 | 3", "more cells"],
])("the loss in %j is named with its line", ([text, cause]) => {
  const source = `---\nkey: 1\n---\n<b>Not</b> \`${text.split("\n")[0]}\`\n\n${text}`;
  expect(render(source).warnings).toMatchObject([
    { place: { line: source.split("\n").length }, text: expect.stringContaining(cause) },
  ]);
});
