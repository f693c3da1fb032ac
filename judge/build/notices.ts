import fs from "node:fs";
import path from "node:path";
import type { Metafile } from "esbuild";

const LICENCE_FILE = /^((un)?licen[cs]e|copying)(?!.*\.([cm]?[jt]s|json)$)/i;
/** Apache's licence, for one, asks that these are passed on too. */
const NOTICE_FILE = /^(notice|third.?party)[\w-]*(\.(txt|md))?$/i;
/** A few packages state their licence only there. */
const README_SECTION = /^#+ Licen[cs]e\b[^]+/im;

const INTRODUCTION = "The bundles in this folder hold code from the packages below, under these licences.";
const RULE = "=".repeat(80);

interface Package {
  folder: string;
  /** Its name and version. */
  title: string;
}

/** A package can have further package.json files inside it, which set only the type of its modules. */
function packageAround(file: string): Package {
  const folder = path.dirname(file);
  if (folder === file) throw new Error("a bundled file belongs to no package");
  const manifest = path.join(folder, "package.json");
  const { name, version } = fs.existsSync(manifest) ? JSON.parse(fs.readFileSync(manifest, "utf8")) : {};
  return name && version ? { folder, title: `${name} ${version}` } : packageAround(folder);
}

function noticeOf({ folder, title }: Package): string {
  const { license, author } = JSON.parse(fs.readFileSync(path.join(folder, "package.json"), "utf8"));
  const names = fs.readdirSync(folder).filter((name) => fs.statSync(path.join(folder, name)).isFile());
  const textsOf = (pattern: RegExp): string[] =>
    names
      .filter((name) => pattern.test(name))
      .sort()
      .map((name) => fs.readFileSync(path.join(folder, name), "utf8").trim())
      .filter((text) => text !== "");
  const inReadme = textsOf(/^readme/i).flatMap((text) => README_SECTION.exec(text) ?? []);
  // A package that ships no text has only named its licence.
  const named =
    license && author
      ? [
          `Copyright ${author.name ?? author}. Licensed under ${license}: https://spdx.org/licenses/${license}.html`,
        ]
      : [];
  const licences = [textsOf(LICENCE_FILE), inReadme, named].find(({ length }) => length > 0);
  if (!licences) throw new Error(`${title} is bundled, but ${folder} has no licence file`);
  return [`${RULE}\n${title}\n${RULE}`, ...licences, ...textsOf(NOTICE_FILE)].join("\n\n");
}

/** The licence of each package that has code in a bundle. `root` is the project, where esbuild ran. */
export function thirdPartyNotices(metafiles: Metafile[], root: string): string {
  const packages = metafiles
    .flatMap(({ outputs }) => Object.values(outputs))
    .flatMap(({ inputs }) => Object.entries(inputs))
    .filter(([, { bytesInOutput }]) => bytesInOutput > 0)
    .map(([input]) => packageAround(path.resolve(root, input)))
    .filter(({ folder }) => folder !== root);
  const byTitle = new Map(packages.map((found) => [found.title, found]));
  const notices = [...byTitle.keys()].sort().map((title) => noticeOf(byTitle.get(title)!));
  return `${[INTRODUCTION, ...notices].join("\n\n")}\n`;
}
