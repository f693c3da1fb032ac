// A starter in JavaScript, where the teacher wrote only one in TypeScript. Its layout and comments stay.
import type { SyntaxNodeRef } from "@lezer/common";
import { parser } from "@lezer/javascript";

const ONLY_TYPES =
  /^(TypeAnnotation|TypePredicate|TypeParamList|TypeArgList|Optional|Privacy|readonly|override)$/;
const DECLARES_TYPE = /^(InterfaceDeclaration|TypeAliasDeclaration|AmbientDeclaration)$/;

function typeSpan({ name, from, to, node }: SyntaxNodeRef, text: string): [number, number] | undefined {
  const after = (pattern: RegExp): number => to + pattern.exec(text.slice(to))![0].length;
  if (ONLY_TYPES.test(name)) return [from, /^(Privacy|readonly|override)$/.test(name) ? after(/^ */) : to];
  const declared = name === "ExportDeclaration" ? node.lastChild! : node;
  if (
    DECLARES_TYPE.test(declared.name) ||
    /^(im|ex)port type\b/.test(name.endsWith("Declaration") ? text.slice(from, to) : "")
  )
    return [from, after(/^\s*/)];
  if (/^(as|satisfies)$/.test(name) && node.parent!.name === "BinaryExpression")
    return [node.prevSibling!.to, node.parent!.to];
  if (name === "implements") return [node.prevSibling!.to, node.parent!.lastChild!.prevSibling!.to];
  return name === "LogicOp" && node.parent!.name === "PostfixExpression" ? [from, to] : undefined;
}

/** What JavaScript has no form for, such as an enum, leaves the whole starter as a comment. */
export function withoutTypes(text: string): string {
  let [plain, done, isPlain] = [
    "",
    0,
    !/constructor\s*\([^)]*\b(private|protected|public|readonly) /.test(text),
  ];
  parser
    .configure({ dialect: "ts jsx" })
    .parse(text)
    .iterate({
      enter(node) {
        const span = node.from >= done ? typeSpan(node, text) : undefined;
        if (span) [plain, done] = [plain + text.slice(done, span[0]), span[1]];
        return !span;
      },
    });
  plain += text.slice(done);
  parser
    .configure({ dialect: "jsx" })
    .parse(plain)
    .iterate({ enter: ({ type }) => void (isPlain &&= !type.isError) });
  return isPlain ? plain : text.replace(/^(?=.)/gm, "// ");
}
