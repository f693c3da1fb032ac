// Media queries, for a screen of 1024 by 768 pixels in light colours.

const SIZES: Record<string, number> = { width: 1024, height: 768 };
const FEATURES: Record<string, string> = {
  orientation: "landscape",
  "prefers-color-scheme": "light",
  "prefers-reduced-motion": "no-preference",
  hover: "hover",
  pointer: "fine",
};

function sizeOf(text: string): number {
  // Only zero needs no unit.
  if (Number(text)) return NaN;
  return SIZES[text] ?? parseFloat(text) * (text.endsWith("em") ? 16 : 1);
}

function holds(feature: string): boolean {
  if (/^[\w-]+$/.test(feature))
    return feature in SIZES || /^(color|hover|pointer|orientation)$/.test(feature);
  const [, bound, name = "", value] = /^(?:(min|max)-)?(?:device-)?([\w-]+)\s*:\s*(.+)$/.exec(feature) ?? [];
  if (value !== undefined && !(name in SIZES)) return FEATURES[name] === value;
  const range =
    value === undefined ? feature : `${name}${bound === "min" ? ">=" : bound === "max" ? "<=" : "="}${value}`;
  const parts = range.split(/\s*([<>]=?|=)\s*/);
  return (
    parts.length > 1 &&
    parts.every((operator, index) => {
      const difference = sizeOf(parts[index - 1] ?? "") - sizeOf(parts[index + 1] ?? "");
      return (
        index % 2 === 0 ||
        operator.includes(difference === 0 ? "=" : difference < 0 ? "<" : difference > 0 ? ">" : "?")
      );
    })
  );
}

export function matchesMedia(queries: string): boolean {
  return queries
    .toLowerCase()
    .split(",")
    .some((query) => {
      const [, not, rest = ""] = /^\s*(not\s+)?(?:only\s+)?(.*?)\s*$/s.exec(query)!;
      const fits = (part: string): boolean =>
        part.startsWith("(") ? holds(part.slice(1, -1).trim()) : /^(all|screen|)$/.test(part);
      const isMet = rest.split(/\s+or\s+/).some((own) => own.split(/\s+and\s+/).every(fits));
      return isMet !== Boolean(not);
    });
}
