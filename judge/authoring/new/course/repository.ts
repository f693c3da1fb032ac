// The files of a repository of exercises. They are only read.
import fs from "node:fs";
import path from "node:path";
import { ALIAS } from "../../../analysis/imports.ts";
import { SOURCE_FILE } from "../../../analysis/source-file.ts";
import { groupBy } from "../../../collections.ts";
import { InputError, onUserPath } from "../../../files/input-error.ts";
import { foldersUpFrom, isClutter, isFile, isFolder, isInside, walk } from "../../../files/tree.ts";
import { settingsIn } from "../../../import/suites/settings.ts";
import { moduleAt, packageOf } from "../../../import/suites/specifiers.ts";
import { type Marks, marksOf } from "./marks.ts";

const MAX_ENTRIES = 200_000;
const GENERATED = /^(dist|coverage|bower_components|vendor)$|\.min\.js$/;

function filesBelow(root: string): string[] {
  const files: string[] = [];
  let entries = 0;
  const skip = (name: string): boolean =>
    GENERATED.test(name) || (isClutter(name) && !/^\.(meta|solutions?|answers?)$/.test(name));
  for (const { name, entry } of walk(root, skip)) {
    if (++entries > MAX_ENTRIES)
      throw new InputError({ file: root }, `a repository has at most ${MAX_ENTRIES} files and folders`);
    if (entry.isFile()) files.push(path.join(root, name));
  }
  return files;
}

export class Repository {
  readonly root: string;
  readonly files: string[];
  readonly code: string[];
  /** Imports may leave the folder that was named, but not the project that it is part of. */
  private readonly project: string;
  private readonly packages: Map<unknown, string[]>;

  constructor(private readonly given: string) {
    this.root = onUserPath(given, () => fs.realpathSync(given));
    if (!isFolder(this.root)) throw new InputError({ file: given }, "with --course, this must be a folder");
    const around = foldersUpFrom(this.root);
    const marked = (name: string): string | undefined =>
      around.find((folder) => fs.existsSync(path.join(folder, name)));
    this.project = marked(".git") ?? marked("package.json") ?? path.dirname(this.root);
    this.files = onUserPath(given, () => filesBelow(this.root));
    this.code = this.files.filter((file) => SOURCE_FILE.test(file));
    const manifests = this.files.filter((file) => path.basename(file) === "package.json");
    this.packages = groupBy(manifests, (file) => settingsIn(file)["name"]);
  }

  /** As the teacher would type it. */
  show(file: string): string {
    return path.join(this.given, path.relative(this.root, file));
  }

  marks(file: string, isTest?: boolean): Marks {
    return marksOf(this.root, file, isTest);
  }

  mayRead(file: string): boolean {
    return isFile(file) && isInside(this.project, fs.realpathSync(file));
  }

  /** The folders of the project that hold this file, the nearest first. */
  foldersAround(file: string): string[] {
    return foldersUpFrom(path.dirname(file)).filter((folder) => isInside(this.project, folder));
  }

  /** The file behind an alias, or behind a package that is the repository's own. */
  provide(specifier: string, importer: string): string | undefined {
    const around = this.foldersAround(importer);
    const name = packageOf(specifier);
    const first = (targets: string[]): string | undefined =>
      targets.map(moduleAt).find((file) => file && this.mayRead(file));
    if (name === undefined) {
      const rest = specifier.replace(ALIAS, "");
      return first(around.flatMap((folder) => [path.join(folder, "src", rest), path.join(folder, rest)]));
    }
    // What npm installed has a manifest. A folder without one was put there by the course.
    const placed = around
      .map((folder) => path.join(folder, "node_modules", name))
      .find((folder) => isFolder(folder) && !isFile(path.join(folder, "package.json")));
    const [manifest] = this.packages.get(name) ?? [];
    const folder = placed ?? (manifest && path.dirname(manifest));
    if (!folder) return undefined;
    if (name !== specifier) return first([path.join(folder, specifier.slice(name.length))]);
    const { main, types } = settingsIn(path.join(folder, "package.json"));
    const entries = [main, types, "index", "src/index"].filter((entry) => typeof entry === "string");
    return first(entries.map((entry) => path.join(folder, entry)));
  }
}
