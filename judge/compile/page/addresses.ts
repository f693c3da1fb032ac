// The files that a page's code may load as it runs: a `<script>` that it adds, a computed `import()`, or data that it fetches.
// All code is compiled and checked before any of it runs, so the addresses are read from the texts in that code.

const LOADS =
  /\bnew Worker\(|\bcreateElement\(\s*["'`]script|["'`][^"'`\n]{0,200}<scr(ipt[^>]{0,200}\bsrc|["'`])|\bimport\s*\(\s*(?!(["'])[^"'\n]*\2\s*[,)])/i;
const SCRIPT_ENDING = /\.m?js(?=["'`?#>\s\\])/g;
const DATA_ENDING = /\.json(?=["'`?#])/g;
const MAX_ADDRESS = 200;
const MAX_ADDRESSES = 200;
const COMPUTED = "*";

/** `*` stands for each part that is computed. */
function addressEndingAt(text: string, end: number): string | undefined {
  const line = text.slice(Math.max(0, end - MAX_ADDRESS), end).replace(/\$\{[^}]*\}/g, COMPUTED);
  const [, before = "", address] = /^(.*["'`=])([^"'`=<>\n]*)$/s.exec(line) ?? [];
  if (address === undefined || !/\+\s*["'`]$/.test(before)) return address;
  const [, start = ""] = /["'`=]([^"'`=<>\n]*)["'`]\s*\+[^"'`\n]*\+\s*["'`]$/.exec(before) ?? [];
  return start + COMPUTED + address;
}

/** The addresses on the page's own host, without what leads up to a folder. */
function addressesIn(texts: string[], pattern: RegExp): string[] {
  const addresses = texts
    .flatMap((text) => [...text.matchAll(pattern)].slice(0, MAX_ADDRESSES))
    .map(({ input, index, 0: ending }) => addressEndingAt(input, index + ending.length))
    .filter((address) => address !== undefined)
    .filter((address) => !address.includes("//"))
    .map((address) => address.replace(/^(\*\/|[./])*\//, ""));
  return [...new Set(addresses)].slice(0, MAX_ADDRESSES);
}

export const scriptAddressesIn = (texts: string[]): string[] =>
  texts.some((text) => LOADS.test(text)) ? addressesIn(texts, SCRIPT_ENDING) : [];

export const dataAddressesIn = (texts: string[]): string[] => addressesIn(texts, DATA_ENDING);

export const isComputed = (address: string): boolean => address.includes(COMPUTED);

/** The path by which a page asks for a file of code. */
export const servedAs = (name: string): string => name.replace(/\.(m?)[jt]sx?$/i, ".$1js");

/**
 * The files that an address may mean. One that is computed from its start fits any file, also an old one
 * that no longer compiles. So it means the files whose names stand in the texts, if there are any.
 */
export function filesAt(address: string, names: string[], texts: string[]): string[] {
  const [first = "", ...rest] = address.toLowerCase().split(COMPUTED);
  const fitting = names.filter((name) => {
    const path = `/${servedAs(name).toLowerCase()}`;
    if (rest.length === 0) return path.endsWith(`/${first}`);
    let at = 0;
    for (const part of [`/${first}`, ...rest]) if ((at = path.indexOf(part, at)) < 0) return false;
    return path.endsWith(rest.at(-1)!);
  });
  if (first !== "") return fitting;
  const named = fitting.filter((name) => {
    const stem = name.replace(/^.*\/|\.\w+$/g, "");
    return texts.some((text) =>
      [...`"'\`>`].some((sign) => text.includes(sign + stem + sign.replace(">", "<"))),
    );
  });
  return named.length > 0 ? named : fitting;
}
