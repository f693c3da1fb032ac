import { expect, test } from "vitest";
import { openPage } from "../../testing/browser.ts";
import { folderWith } from "../../testing/folders.ts";
import { renderStatement } from "../render.ts";
import { STATEMENT_STYLE } from "../style.ts";

const htmlOf = (text) =>
  renderStatement(folderWith({ "description.md": text }).root, "en", { mediaUrl: () => "" }).html;

/** As on the site, no style attribute has any effect. */
function open(formulas, context) {
  const folder = folderWith({
    "style.css": STATEMENT_STYLE,
    "page.html": `<!doctype html><meta charset="utf-8"><meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src file:"><link rel="stylesheet" href="style.css"><main class="statement">${htmlOf(formulas.map((tex) => `$$${tex}$$`).join("\n\n"))}</main>`,
  });
  return openPage(folder.path("page.html"), context);
}

test("Chromium draws each of these unlike all the others", async (context) => {
  const commands = `mathnormal cancel bcancel xcancel sout boxed phase overline underline mathbf boldsymbol mathbb mathcal
    mathfrak mathsf mathtt mathrm pmb colorbox{yellow} fcolorbox{red}{yellow}`;
  const array = (columns, line = "") => `\\begin{array}{${columns}}a&b\\\\${line} ccc&ddd\\end{array}`;
  const formulas = [
    ...commands.split(/\s+/).map((command) => `\\${command}{AB}`),
    ...["cc", "lc", "cr", "c|c", "c:c", "|cc|"].map((columns) => array(columns)),
    array("cc", "\\hline"),
    array("cc", "\\hdashline"),
    ...["\\nonumber", "", "\\tag{A}", "\\tag{B}"].map((tag) => `\\begin{align}a&=b${tag}\\end{align}`),
  ];
  const { page } = await open(formulas, context);
  // One at a time in the same place, so that only the drawing differs.
  const drawings = new Map();
  for (const [index, tex] of formulas.entries()) {
    await page.$$eval("main > p", (all, own) => all.forEach((p, at) => (p.hidden = at !== own)), index);
    const drawing = (await page.screenshot({ clip: { x: 500, y: 0, width: 280, height: 120 } })).toString(
      "base64",
    );
    expect(drawings.get(drawing), tex).toBeUndefined();
    drawings.set(drawing, tex);
  }
});

test("Chromium puts the x above the y", async (context) => {
  const formulas = ["x \\\\ y", "\\overset{x}{=} y", "\\stackrel{x}{\\to} y", "\\boldsymbol{\\frac{x}{y}}"];
  const { page } = await open(formulas, context);
  const isAbove = await page.$$eval("math", (all) =>
    all.map((math) => {
      const [x, y] = [...math.querySelectorAll("mi")].map((letter) => letter.getBoundingClientRect());
      return x.bottom <= y.top + 2;
    }),
  );
  expect(isAbove).toEqual(formulas.map(() => true));
});

test.for([
  ["\\mathbb{1}", "𝟙"],
  ["\\mathbf{v}", "𝐯"],
  ["\\mathsf{T}", "𝖳"],
  ["\\mathtt{7}", "𝟽"],
  ["\\texttt{name}", "name"],
])("%s is spelt %s", ([tex, text]) => {
  expect(htmlOf(`$$${tex}$$`)).toContain(`>${text}<`);
});

test("MathML that the teacher wrote is rewritten too", () => {
  expect(
    htmlOf('<math><menclose notation="top"><mi mathvariant="double-struck">N</mi></menclose></math>'),
  ).toContain('<mrow class="tex-top"><mi mathvariant="normal">ℕ</mi></mrow>');
});
