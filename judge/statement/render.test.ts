import fs from "node:fs";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { judge } from "../testing/command.ts";
import { folderWith } from "../testing/folders.ts";
import { renderStatement } from "./render.ts";
import { elementsIn, textIn, treeOf } from "./tree.ts";

const options = { mediaUrl: ({ name }) => `/media/${name}` };
const render = (files, language = "en") => renderStatement(folderWith(files).root, language, options);
const htmlOf = (text, format = "md") =>
  render({ [`description.en.${format}`]: text }).html.replaceAll("\n", "");
const formulasIn = (html) =>
  elementsIn(treeOf(html, "f"))
    .filter(({ tagName }) => tagName === "math")
    .map((math) => `${math.properties.display ?? "inline"} ${textIn(elementsIn(math).at(-1))}`);

describe("the title", () => {
  const config = {
    "config.json": JSON.stringify({ description: { names: { en: "Named", nl: "Genoemd" } } }),
  };

  test("is the heading that opens the statement, which is not repeated", () => {
    expect(
      render({ ...config, "description.en.md": "# *A* & `B`\n\n#### Task\n###### Tip\n### Example" }),
    ).toMatchObject({
      title: "A & B",
      html: "<h2>Task</h2>\n<h3>Tip</h3>\n<h2>Example</h2>",
    });
  });

  test("is Dodona's name, rather than the heading of a part", () => {
    expect(render({ ...config, "description/description.en.md": "### Task" }, "nl")).toMatchObject({
      title: "Genoemd",
      html: "<h2>Task</h2>",
    });
  });

  test("is otherwise the folder's name", () => {
    const folder = folderWith({ "triple/description.md": "Text\n\n### Example", "bare/testplan.yaml": "" });
    expect(renderStatement(folder.path("triple"), "en", options).title).toBe("triple");
    expect(renderStatement(folder.path("bare"), "en", options)).toEqual({
      title: "bare",
      html: "",
      media: [],
      warnings: [],
    });
  });
});

test("a missing language falls back on the other, and never on Python", () => {
  const files = { "description.nl.md": "Hallo", "description.en.py": "def answer(): pass" };
  expect(render(files)).toMatchObject({ language: "nl", html: "<p>Hallo</p>" });
  expect(render({ ...files, "description.en.html": "<p>Hello" })).toMatchObject({
    language: "en",
    html: "<p>Hello</p>",
  });
});

test.for([
  [
    "| a |\n|--:|\n| 1 |\n{: .center}",
    '<table class="center"><thead><tr><th class="right">a</th></tr></thead><tbody><tr><td class="right">1</td></tr></tbody></table>',
  ],
  ["Text\n\n{: .callout.other}\n> Tip", '<p>Text</p><blockquote class="callout"><p>Tip</p></blockquote>'],
  ['> Tip\n{:class="callout"}\n\nText', '<blockquote class="callout"><p>Tip</p></blockquote><p>Text</p>'],
  ['{:start="3"}\n1. Three', '<ol start="3"><li>Three</li></ol>'],
  ['**♦**{:style="color:red;"} and f"{:>5}"', '<p><strong class="red">♦</strong> and f"{:>5}"</p>'],
  [
    "{% highlight js %}\na < *b*\n{% endhighlight %}",
    '<pre tabindex="0"><code class="language-js">a &#x3C; *b*</code></pre>',
  ],
  [
    "```console?lang=python\n{: .a}\n{% highlight js %}\n```",
    '<pre tabindex="0"><code>{: .a}{% highlight js %}</code></pre>',
  ],
  ["Like this:\n>>> f(1)\n2", '<p>Like this:</p><pre tabindex="0"><code>>>> f(1)2</code></pre>'],
  [
    '<details markdown="1">\n<summary>Tip</summary>\n*Think*\n</details>',
    "<details><summary>Tip</summary><p><em>Think</em></p></details>",
  ],
  [
    "---\nanswer: 1\n---\na{::comment}2{:/comment}<!-- 3 -->\n\n{% comment %}\n4\n\n5\n{% endcomment %}\n<p hidden>6</p>\n<p style='display: none'>7</p>",
    "<p>a</p>",
  ],
  ["[up](#x) <a name=x></a>", '<p><a href="#statement-x">up</a> <span id="statement-x"></span></p>'],
])("Markdown: %j", ([markdown, html]) => {
  expect(htmlOf(markdown)).toBe(html);
});

test("a footnote is linked both ways", () => {
  expect(htmlOf("A[^1]\n\n[^1]: Note")).toMatch(
    /href="#statement-fn1">[^]*<li id="statement-fn1"><p>Note <a href="#statement-fnref1"/,
  );
});

test("plain text stays text", () => {
  expect(htmlOf("# <b> $$x$$", "txt")).toBe('<pre class="plain" tabindex="0"># &#x3C;b> $$x$$</pre>');
});

describe("formulas", () => {
  test.for([
    ["md", "If $$a_1 * b_2 < c * d$$ or \\(\\{x\\}\\)", ["inline a_1 * b_2 < c * d", "inline \\{x\\}"]],
    ["md", "So:\n$$\na\n- b\n$$\n\n$$c$$\n\nand \\[d^2\\]", ["block a\n- b", "block c", "block d^2"]],
    ["md", "As kramdown has it: \\\\\\[x\\_1\\\\\\]", ["block x_1"]],
    ["md", "From $5 to $6, `$$a$$` and `$$` or `$$`, list\\[0\\]\n\n    $$b$$\n\n```\n\\(c\\)\n```", []],
    [
      "html",
      "<p>If $$a &lt; b$$, \\[c\\]</p><p>$$d$$</p><pre>$$e$$</pre><p>$1 or $2",
      ["inline a < b", "block c", "block d"],
    ],
  ])("in %s: %j", ([format, text, formulas]) => {
    expect(formulasIn(render({ [`description.${format}`]: text }).html)).toEqual(formulas);
  });

  test("use Unicode's letters for the alphabets that a browser lacks", () => {
    expect(htmlOf("$$\\mathbb{N} \\mathbb{A} \\mathcal{O} \\mathfrak{g}$$")).toMatch(/>ℕ<.*>𝔸<.*>𝒪<.*>𝔤</);
  });

  test("that cannot be read stay as they are, with a warning", () => {
    expect(render({ "description.md": "Text\n\nand $$\\frak{$$" })).toMatchObject({
      html: "<p>Text</p>\n<p>and <code>\\frak{</code></p>",
      warnings: [{ place: { line: 3, column: 7 } }],
    });
  });
});

describe("media", () => {
  test("come from media/ or from beside the statement, at the caller's address", () => {
    const { html, media } = render({
      "description/description.en.md":
        '![a](./media/één%20a.PNG){:width="50%" height="50%"} ![b](b.svg){height="9"} [c](media/data/c.txt) ![a](<media/één a.PNG>)',
      "description/media/e\u0301e\u0301n a.PNG": "",
      "description/b.svg": "",
      "description/media/data/c.txt": "",
      "description/media/unused.png": "",
    });
    expect(media.map(({ name, type }) => `${name} ${type}`)).toEqual([
      "description/media/e\u0301e\u0301n a.PNG image/png",
      "description/b.svg image/svg+xml",
      "description/media/data/c.txt text/plain",
    ]);
    expect(html).toContain('a.PNG" alt="a" width="50%">');
    expect(html).toContain('alt="b" height="9">');
    expect(html).toContain('<a href="/media/description/media/data/c.txt" download="c.txt">c</a>');
  });

  test.for([
    "solution.ts",
    "media/../testplan.yaml",
    "media/helper.ts",
    "answers.txt",
    "workdir/media/in.txt",
    "mistakes/a.png",
    "alternatives/a.png",
    "../outside.png",
    "%2e%2e/outside.png",
    "..\\outside.png",
    "media/link.png",
    "linked/outside.png",
    "/api/grades.csv",
    "a%00.png",
  ])("%s gets nothing", (address) => {
    const names = [
      "solution.ts",
      "testplan.yaml",
      "media/helper.ts",
      "answers.txt",
      "workdir/media/in.txt",
      "mistakes/a.png",
      "alternatives/a.png",
      "../outside.png",
    ];
    const folder = folderWith(Object.fromEntries(names.map((name) => [`e/${name}`, "secret"])));
    fs.symlinkSync("../solution.ts", folder.path("e/media/link.png"));
    fs.symlinkSync("..", folder.path("e/linked"));
    folder.write({ "e/description.html": `<img alt="a" src="${address}"><a href="${address}">b</a>` });
    expect(renderStatement(folder.path("e"), "en", options)).toMatchObject({
      html: "a<span>b</span>",
      media: [],
      warnings: [{ place: { line: 1 } }, { text: expect.stringContaining("is left out") }],
    });
  });

  test("a statement that is a link to another kind of file is none", () => {
    const folder = folderWith({ "solution.ts": "secret" });
    fs.symlinkSync("solution.ts", folder.path("description.en.md"));
    expect(renderStatement(folder.root, "en", options).html).toBe("");
  });

  test("on another host become links", () => {
    const text = '![](https://example.org/a.png) <iframe src="//example.org/v"></iframe>';
    expect(render({ "description.nl.md": text }).html).toBe(
      '<p><a href="https://example.org/a.png" rel="noreferrer">Afbeelding (op example.org)</a> <a class="embed" href="https://example.org/v" rel="noreferrer">Video of pagina (op example.org)</a></p>',
    );
  });

  test("verify notes one that is missing", async () => {
    const folder = folderWith({
      "testplan.yaml": "- { tab: t, testcases: [{ expression: f(), return: 1 }] }",
      "solution.js": "const f = () => 1;",
      "description.en.md": "# F\n\n![](media/gone.png)",
    });
    expect(await judge(["verify", "."], { cwd: folder.root })).toMatchObject({
      exitCode: 0,
      stdout:
        "✓ .\n  description.en.md:3:5: note: media/gone.png is left out: the exercise has no such file\n1 of 1 verified\n",
    });
  });
});

test("whatever a statement holds, a browser finds nothing in it that runs, styles or loads", () => {
  const tags =
    "script style svg math mi mtext table td form input a img iframe object base link meta noscript template textarea p div";
  const attributes = [
    "",
    "onclick=f()",
    "style=top:0",
    "href=javascript:f()",
    "href=' JavaScript:f()'",
    "href=data:text/html,a",
    "src=https://example.org/a",
    "srcset=a",
    "id=main",
    "title='</p><script>'",
  ];
  const piece = fc.oneof(
    fc
      .tuple(fc.constantFrom(...tags.split(" ")), fc.constantFrom(...attributes))
      .map(([tag, own]) => `<${tag} ${own}>`),
    fc.constantFrom(...tags.split(" ").map((tag) => `</${tag}>`)),
    fc.constantFrom(
      "\n",
      "\n\n",
      "$$",
      "\\[",
      "\\]",
      "> ",
      "- ",
      "*a*",
      "`",
      "<!--",
      "-->",
      "[a](javascript:f())",
      "![a](",
      ")",
      '{: onclick="f()"}',
      "{: .a}",
      "{::comment}",
      "{% highlight %}",
      ">>> ",
      "$$\\href{javascript:f()}{a}\\pmb{b}$$",
    ),
  );
  const folder = folderWith();
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 14, size: "max" }), (pieces) => {
      const { html } = renderStatement(
        folder.write({ "description.md": pieces.join("") }).root,
        "en",
        options,
      );
      for (const { tagName, properties } of elementsIn(treeOf(html, "f"))) {
        expect(tagName).not.toMatch(
          /^(script|style|svg|form|input|iframe|object|base|link|meta|noscript|template|textarea)$/,
        );
        expect(Object.keys(properties).filter((name) => /^(on|style|srcSet)/.test(name))).toEqual([]);
        expect(properties.href ?? "https://").toMatch(/^https:\/\//);
        expect(properties.src ?? "data:image/").toMatch(/^data:image\//);
        expect(properties.id).not.toBe("main");
      }
    }),
  );
});
