const VALUE_START = /^( *(?:- +)*)(?:(?:[\w.-]+|"[^"]*"|'[^']*') *: +)?(?:[!&]\S* +)*(["'[{|>])/;

/** The offset just past the quoted string or bracketed value that starts at `start`. */
function endOfFlow(text: string, start: number): number {
  const token = /"(?:[^"\\]|\\[^])*"|'(?:[^']|'')*'|#.*|[[\]{}]|[^\s[\]{},:]+|[^]/y;
  let depth = 0;
  token.lastIndex = start;
  for (let match = token.exec(text); match; match = token.exec(text)) {
    if (/^[[{]$/.test(match[0])) depth++;
    if (/^[\]}]$/.test(match[0])) depth--;
    if (depth === 0) return token.lastIndex;
  }
  return text.length;
}

/**
 * PyYAML lets a quoted string or a bracketed value continue at any indentation, and real suites rely
 * on it. This indents those continuation lines, which changes neither a value nor a line number.
 */
export function reindentContinuations(text: string): string {
  let result = "";
  let blockIndent = Infinity;
  for (let start = 0; start < text.length;) {
    let end = text.indexOf("\n", start) + 1 || text.length;
    const line = text.slice(start, end);
    const indent = line.search(/\S/);
    const isBlockText = indent < 0 || indent > blockIndent;
    const [opening, lead = "", mark = ""] = (!isBlockText && VALUE_START.exec(line)) || [];
    if (!isBlockText) blockIndent = /[|>]/.test(mark) ? lead.length : Infinity;
    if (opening && blockIndent === Infinity) {
      end = text.indexOf("\n", endOfFlow(text, start + opening.length - 1)) + 1 || text.length;
      result += text.slice(start, end).replace(/\n(?!$)/g, `\n${" ".repeat(lead.length + 1)}`);
    } else result += line;
    start = end;
  }
  return result;
}
