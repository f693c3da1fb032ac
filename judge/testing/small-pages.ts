// Reads the pages under `fixtures/pages/`. Each line's first sign says what it is:
//   # the name of a new page     @ the name of another file     > a step of the user's     ? the expression
// Any other line belongs to the latest file, which at first is the page itself.
import { project } from "./folders.ts";

interface SmallPage {
  name: string;
  /** By their path from the root of the site. */
  files: Record<string, string>;
  address: string;
  steps: [verb: string, selector: string, text: string][];
  expression: string;
}

/** Keeps the pages short. `after(3)` waits for three entries in the log. */
const PRELUDE = `<!doctype html><script>
var log = [], say = (...values) => void log.push(...values), $ = (selector) => document.querySelector(selector);
var all = (selector) => [...document.querySelectorAll(selector)];
var css = (selector, names) => all(selector).map((own) => names.split(" ").map((name) => getComputedStyle(own).getPropertyValue(name)).join("|"));
var tried = (work) => { try { return work(); } catch (error) { return error.name; } };
var after = async (count) => { for (let i = 0; i < 400 && log.length < count; i++) await new Promise((go) => setTimeout(go, 25)); return log; };
</script>`;

function readPage(text: string, folder: string): SmallPage {
  const [name, ...lines] = text.trimEnd().split("\n");
  let file = `${folder}/index.html`;
  const page: SmallPage = { name: name!, files: {}, address: `/${file}`, steps: [], expression: "log" };
  for (const line of lines) {
    const [sign, rest] = [line.slice(0, 2), line.slice(2)];
    const [verb, selector = "", ...words] = rest.split(" ");
    if (sign === "@ ") file = `${folder}/${rest}`;
    else if (sign === "> ") page.steps.push([verb!, selector, words.join(" ")]);
    else if (sign === "? ") page.expression = rest;
    else page.files[file] = `${page.files[file] ?? (file.endsWith(".html") ? PRELUDE : "")}${line}\n`;
  }
  page.files[`${folder}/index.html`] ??= PRELUDE;
  return page;
}

export const PAGE_TOPICS = project.list("fixtures/pages").map((name) => name.replace(".txt", ""));

export function pagesOn(topic: string) {
  const texts = project.read(`fixtures/pages/${topic}.txt`).split(/^# /m).slice(1);
  return texts.map((text, index) => readPage(text, `p${index}`));
}
