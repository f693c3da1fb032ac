/** The native parser's stack overflows at some 3,000 levels, and that would end the judge. */
export const MAX_NESTING = 500;

const TOKEN =
  /\/\/.*|\/\*[^]*?(?:\*\/|$)|"(?:\\[^]|[^"\\\n])*"?|'(?:\\[^]|[^'\\\n])*'?|[\p{L}\p{N}_$]+|[^ \t\r]/uy;
const REGULAR_EXPRESSION = /\/(?![/*])(?:\\.|\[(?:\\.|[^\]\\\n]){0,200}\]|[^/\\\n[]){1,500}\//y;
const TEMPLATE_TEXT = /(?:\\[^]|\$(?!\{)|[^`\\$])*(`|\$\{)?/y;
const ENDS_VALUE = /^["'`/].|^[)\]}`]|^[\p{L}\p{N}_$]/u;
/** After one of these words, the next line goes on with the same statement. */
const OPENS =
  /^(if|else|do|for|while|with|new|typeof|void|delete|await|yield|in|instanceof|as|keyof|extends)$/;

interface Level {
  /** Each token of an unfinished expression may be one more level of its tree. */
  tokens: number;
  /** Commas do not end a statement's head, or a list of type arguments. */
  held: number;
  isTemplate?: boolean;
}

/** Where code is nested more deeply than we parse, if anywhere. It errs on the safe side. */
export function tooDeepAt(code: string): number | undefined {
  const levels: Level[] = [{ tokens: 0, held: 0 }];
  let [offset, depth, previous] = [0, 0, ";"];
  const take = (pattern: RegExp): RegExpExecArray | null => {
    pattern.lastIndex = offset;
    const match = pattern.exec(code);
    offset += match?.[0].length ?? 0;
    return match;
  };
  const restart = (level: Level, held: number): void => {
    depth += held - level.tokens;
    Object.assign(level, { tokens: held, held });
  };
  while (offset < code.length) {
    const token = ((ENDS_VALUE.test(previous) ? null : take(REGULAR_EXPRESSION)) ?? take(TOKEN))?.[0];
    if (token === undefined) offset++;
    if (token === undefined || /^\/[/*]/.test(token)) continue;
    const level = levels.at(-1)!;
    if (token === ";" || token === "\n") {
      const next = /^\s*(\w+|.?)/.exec(code.slice(offset, offset + 200))![1]!;
      const isEnd = token === ";" || (ENDS_VALUE.test(previous) && !OPENS.test(previous) && /^\w/.test(next));
      if (isEnd && next !== "else") restart(level, token === "\n" && previous === ")" ? level.held : 0);
      if (token === "\n") continue;
    } else if (token === ",") restart(level, level.held);
    else if (/^[)\]}]$/.test(token) && levels.length > 1) depth -= levels.pop()!.tokens;
    else {
      level.tokens++;
      depth++;
      if (/^(<|if|for|while|with|do)$/.test(token)) level.held++;
      else if (token === ">" && level.held > 0) level.held--;
      else if (/^[([{]$/.test(token)) levels.push({ tokens: 0, held: 0 });
    }
    const isInTemplate = token === "`" || (token === "}" && level.isTemplate);
    if (isInTemplate && take(TEMPLATE_TEXT)![1] === "${")
      levels.push({ tokens: 0, held: 0, isTemplate: true });
    if (depth > MAX_NESTING) return offset - 1;
    previous = token;
  }
  return undefined;
}

export const isTooDeep = (code: string): boolean => tooDeepAt(code) !== undefined;
