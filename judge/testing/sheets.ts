import { fillGradebook } from "../gradebook/sheets/gradebook.ts";

const utf16 = (text) => Buffer.from(text, "utf16le");

export const ENCODINGS = {
  "UTF-8": (text) => Buffer.from(text),
  "UTF-8 with a byte order mark": (text) => Buffer.from(`\ufeff${text}`),
  "UTF-16": (text) => utf16(`\ufeff${text}`),
  "big-endian UTF-16": (text) => utf16(`\ufeff${text}`).swap16(),
  "Windows-1252": (text) => Buffer.from(text.replaceAll("€", "\x80"), "latin1"),
};

/** Unless they have `earned`, the first person earns 1 of 10 points, the second 2, and so on. */
export function fill(text, people, options = {}) {
  const marks = people.map((given, at) => {
    const { possible = 10, ...person } = typeof given === "string" ? { name: given } : given;
    return { person, label: person.name, earned: "earned" in person ? person.earned : at + 1, possible };
  });
  const result = fillGradebook({ bytes: Buffer.from(text), file: "s.csv" }, marks, options);
  return { ...result, text: result.bytes.toString() };
}

/** Fills a sheet in which `{3}` is an empty cell that must get a 3, and gives the text that must come out. */
export function fillTemplate(template, people, options) {
  const expected = template.replace(/\{([^}]*)\}/g, "$1");
  return { ...fill(template.replace(/\{[^}]*\}/g, ""), people, options), expected };
}
