/** Where each parameter starts and ends in a signature as TypeScript writes it, such as `<T>(items: T[], n = 1): T`. */
export function parametersIn(signature: string): [start: number, end: number][] {
  const parameters: [number, number][] = [];
  let [depth, start] = [0, -1];
  for (const { 0: token, index } of signature.matchAll(/"(?:\\.|[^"\\])*"|=>|[<>()[\]{},]/g)) {
    if (start >= 0 && depth === 1 && (token === "," || token === ")")) {
      if (index > start) parameters.push([start, index]);
      if (token === ")") break;
      start = index + 2;
    } else if (/^[<([{]$/.test(token)) {
      if (depth++ === 0 && token === "(") start = index + 1;
    } else if (/^[>)\]}]$/.test(token)) depth--;
  }
  return parameters;
}
