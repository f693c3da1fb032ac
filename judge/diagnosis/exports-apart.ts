// Takes a module's exports out of its text, so that a rule sees a declaration the same with and without `export`.
import { type Splice, replace } from "../analysis/splice.ts";
import { type Parsed, declaredNames } from "../analysis/syntax.ts";

/** With `exports` after it, the spliced text is the same module again. */
export function exportsApart(code: string, { body }: Parsed["tree"]): { splices: Splice[]; exports: string } {
  const splices: Splice[] = [];
  let exports = "";
  for (const node of body) {
    if (!node.type.startsWith("Export")) continue;
    const isDefault = node.type === "ExportDefaultDeclaration";
    const declaration = "declaration" in node ? node.declaration : null;
    const names = declaredNames(node);
    // An expression has no name to export later.
    if (isDefault && names.length === 0) continue;
    splices.push(replace({ start: node.start, end: declaration?.start ?? node.end }, ";"));
    exports += declaration
      ? `;export {${names}${isDefault ? " as default" : ""}}`
      : `;${code.slice(node.start, node.end)}`;
  }
  return { splices, exports };
}
