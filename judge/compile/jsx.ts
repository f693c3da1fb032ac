import type { Node } from "../analysis/syntax.ts";

/** JSX becomes calls of this function, which also stands for a fragment. */
export const JSX_FACTORY = "$jsx";

/** It follows the code, so that no line moves. Any kind of file has `require`. */
export const JSX_DEFINITION = `
;function ${JSX_FACTORY}(type, ...rest) { const react = require("react"); return react.createElement(type === ${JSX_FACTORY} ? react.Fragment : type, ...rest); }`;

export const isJsx = ({ type }: Node): boolean => type === "JSXElement" || type === "JSXFragment";
