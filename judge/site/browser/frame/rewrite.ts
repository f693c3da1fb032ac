// Makes a script fit for the frame. No line moves.
import { parser } from "@lezer/javascript";
import { PREVIEW_GLOBAL } from "../../../value/preview.ts";

const LOOP = /^(For|While|Do)Statement$/;

/** Each loop checks the time, since one that is half typed may never end. `link` gives what an import must ask for. */
export function rewritten(code: string, importer: string, link: (specifier: string) => string): string {
  const edits: [from: number, to: number, text: string][] = [];
  const insert = (at: number, text: string): number => edits.push([at, at, text]);
  parser.parse(code).iterate({
    enter({ name, node }) {
      const body = name === "DoStatement" ? node.firstChild?.nextSibling : node.lastChild;
      if (LOOP.test(name) && body && !body.type.isError) {
        insert(body.from, `{${PREVIEW_GLOBAL}.loop();`);
        insert(body.to, "}");
      }
      const [source, opening] = [node.getChild("String"), node.getChild("(")];
      if (source && (name === "ImportDeclaration" || (name === "ExportDeclaration" && node.getChild("from"))))
        edits.push([
          source.from,
          source.to,
          JSON.stringify(link(code.slice(source.from + 1, source.to - 1))),
        ]);
      if (name === "DynamicImport" && opening) {
        insert(opening.to, `${PREVIEW_GLOBAL}.link(${JSON.stringify(importer)},`);
        insert(node.to, ")");
      }
    },
  });
  let [result, done] = ["", 0];
  for (const [from, to, text] of edits.sort((a, b) => a[0] - b[0]))
    [result, done] = [result + code.slice(done, from) + text, to];
  return result + code.slice(done);
}
