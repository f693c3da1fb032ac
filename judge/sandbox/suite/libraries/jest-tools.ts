// Apart from `expect`, since most test files need none of these.
export { bind } from "jest-each";
export { ModuleMocker } from "jest-mock";
export { format, plugins } from "pretty-format";
