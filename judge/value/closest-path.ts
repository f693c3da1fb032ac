/** From the end: `src/Stack.js` gives `stack`, `src`. A folder's `index` also goes by the folder's name. */
function readingsOf(path: string): string[][] {
  const parts = path
    .normalize()
    .toLowerCase()
    .replace(/(\.d)?\.[cm]?[jt]sx?$|\.json$/, "")
    .split("/")
    .filter((part) => !/^\.{0,2}$/.test(part))
    .reverse();
  if (parts.length === 0) return [["index"]];
  return parts[0] === "index" && parts.length > 1 ? [parts, parts.slice(1)] : [parts];
}

function likeness(wanted: string, name: string): number {
  if (wanted.endsWith(".json") && !name.endsWith(".json")) return 0;
  const shared = (a: string[], b: string[]): number => {
    const first = a.findIndex((part, index) => part !== b[index]);
    return first < 0 ? a.length : first;
  };
  const best = Math.max(...readingsOf(wanted).flatMap((a) => readingsOf(name).map((b) => shared(a, b))));
  // Without an extension, code goes before data.
  return best > 0 && name.endsWith(".json") && !wanted.endsWith(".json") ? best - 0.5 : best;
}

/** The names whose path ends most like `wanted`, whatever their extension, and of those the shortest. */
export function closestPaths(wanted: string, names: string[]): string[] {
  const ranks = names.map((name) => 1000 * likeness(wanted, name) - name.split("/").length);
  const best = Math.max(1, ...ranks);
  return names.filter((_, index) => ranks[index] === best);
}
