export { expect } from "expect";
export { bind } from "jest-each";
export { ModuleMocker } from "jest-mock";
export { format, plugins } from "pretty-format";
