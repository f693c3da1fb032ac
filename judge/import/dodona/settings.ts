// Dodona's older Python judge ends an `.out` file with a line of dashes and its settings.

export interface ProgramRun {
  stdin: string;
  stdout: string;
}

const TRAILER =
  /^-{10,} *\n(?=\s*(tab name|python input without prompt|block count|(in|out)put block size|comparison|ignore fp rounding) *:)/m;
const HARMLESS =
  /^((tab name|python input without prompt|show line numbers|block count|(in|out)put block size) *:|comparison *: *exact match$)/;

function inBlocks(text: string, size: number): string[] | undefined {
  const lines = text.replace(/\n$/, "").split("\n");
  if (!Number.isInteger(lines.length / size)) return undefined;
  return Array.from(
    { length: lines.length / size },
    (_, index) => `${lines.slice(index * size, (index + 1) * size).join("\n")}\n`,
  );
}

/** The runs that two files describe: one, unless the settings say otherwise. A text is the reason why they cannot be read. */
export function runsIn(stdin: string, output: string): ProgramRun[] | string {
  const trailer = TRAILER.exec(output);
  if (!trailer) return [{ stdin, stdout: output }];
  const stdout = output.slice(0, trailer.index);
  const settings = output
    .slice(trailer.index + trailer[0].length)
    .replace(/<LANGUAGE\b[^]*<\/LANGUAGE>/, "")
    .split("\n")
    .map((line) => line.trim());
  const other = settings.find((line) => line && !HARMLESS.test(line));
  if (other) return `a testplan has nothing like Dodona's setting "${other.slice(0, 80)}"`;
  const setting = (name: string): string | undefined =>
    settings.find((line) => line.startsWith(name))?.replace(/^[^:]*: */, "");
  if (setting("block count") !== "multi") return [{ stdin, stdout }];
  const inputs = inBlocks(stdin, Number(setting("input block size") ?? 1));
  const outputs = inBlocks(stdout, Number(setting("output block size") ?? 1));
  if (!inputs || inputs.length !== outputs?.length)
    return "it holds several runs, and their lengths are not fixed numbers of lines";
  return inputs.map((own, index) => ({ stdin: own, stdout: outputs[index]! }));
}
