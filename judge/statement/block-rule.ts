import markdownIt, { type StateBlock } from "markdown-it";

type BlockRule = (state: StateBlock, start: number, end: number, isTrial: boolean) => boolean;

/** One of markdown-it's own rules, for a rule of ours to build on. */
export function builtInRule(name: string): BlockRule {
  const { ruler } = markdownIt().block;
  ruler.enableOnly(name);
  return ruler.getRules("")[0]!;
}
