// Reads the packages that a plan allows, and all that they need, into memory.
import fs from "node:fs";
import path from "node:path";
import { specifierOf } from "../../analysis/imports.ts";
import { DECLARATION_FILE } from "../../analysis/source-file.ts";
import { parse, visit } from "../../analysis/syntax.ts";
import { type Packages, typesPackageOf } from "../../compile/library.ts";
import { packageOf } from "../../compile/library-imports.ts";
import { InputError, type Place, onUserPath } from "../../files/input-error.ts";
import { MEGABYTE } from "../../files/text.ts";
import { isFile, isFolder, isInside, walk } from "../../files/tree.ts";
import type { Layout } from "../../plan/layout.ts";
import type { RootConfig } from "../../plan/plan.ts";
import { isProvided } from "../../value/provided.ts";

const LIMITS = { files: 20_000, megabytes: 64 };
/** The licence goes along into a hand-out. */
const KEPT_FILE = /\.([cm]?js|json|d\.[cm]?ts)$|^licen[cs]e/i;
const TYPESCRIPT_FILE = /\.[cm]?ts$/;
/** Finds more than the imports, since it also looks in comments. */
const LIKELY_IMPORT = /\b(?:from|import|require)\s*\(?\s*["']([\w@][^"'\n]*)["']/g;
/** The checker has its own, for the Node that runs. */
const NODE_TYPES = ["@types/node", "undici-types"];

interface Installed {
  /** Its folder on the disk, without links. */
  real: string;
  /** Its folder in `Packages.files`. */
  at: string;
  /** The line of the plan that brought it in. */
  place: Place;
}

/** Looks where Node does, but not in the folders of global packages. */
function findInstalled(name: string, from: string): string | undefined {
  const folder = path.join(from, "node_modules", name);
  if (isFolder(folder)) return fs.realpathSync(folder);
  return from === path.dirname(from) ? undefined : findInstalled(name, path.dirname(from));
}

/** A link counts only if it stays inside the package. Sources in TypeScript count only if they are its types. */
function filesOf(folder: string): string[] {
  const names = [...walk(folder, (name) => name === "node_modules" || name === ".git")]
    .filter(({ name, entry }) => {
      const file = path.join(folder, name);
      return (
        entry.isFile() || (entry.isSymbolicLink() && isFile(file) && isInside(folder, fs.realpathSync(file)))
      );
    })
    .map(({ name }) => name);
  const isBuilt = names.some((name) => DECLARATION_FILE.test(name));
  return names.filter((name) => KEPT_FILE.test(name) || (!isBuilt && TYPESCRIPT_FILE.test(name)));
}

function declaredNeeds(manifest: string): string[] {
  if (!isFile(manifest)) return [];
  try {
    const { dependencies, optionalDependencies, peerDependencies } = JSON.parse(
      fs.readFileSync(manifest, "utf8"),
    );
    return Object.keys({ ...dependencies, ...optionalDependencies, ...peerDependencies });
  } catch (error) {
    throw new InputError({ file: manifest }, `this is not valid JSON: ${(error as Error).message}`);
  }
}

function importsPackage(name: string, text: string, wanted: string): boolean {
  let found = false;
  visit(parse(name, text, DECLARATION_FILE.test(name)).tree, (node) => {
    found ||= packageOf(specifierOf(node) ?? "") === wanted;
  });
  return found;
}

/** Lays packages out as npm would, whichever way they are installed. */
class Installation {
  readonly files = new Map<string, string>();
  readonly installed = new Map<string, Installed>();
  private bytes = 0;

  constructor(private readonly layout: Layout) {}

  /** Puts a package, and its types, where `user` finds them. False if neither is installed. */
  add(name: string, user: Installed): boolean {
    const found = [name, typesPackageOf(name)].map((own) => {
      const real = NODE_TYPES.includes(own) ? undefined : findInstalled(own, user.real);
      if (!real) return false;
      const seen = this.visible(own, user.at);
      const at = path.posix.join(seen ? user.at : "", "node_modules", own);
      if (seen?.real !== real) this.installed.set(at, { real, at, place: user.place });
      return true;
    });
    return found.includes(true);
  }

  /** Reads each package, and those that it adds. */
  readAll(): void {
    for (const own of this.installed.values()) onUserPath(own.real, () => this.read(own));
  }

  private visible(name: string, from: string): Installed | undefined {
    const found = this.installed.get(path.posix.join(from, "node_modules", name));
    return found ?? (from === "." ? undefined : this.visible(name, path.posix.dirname(from)));
  }

  private read(own: Installed): void {
    const { real, at, place } = own;
    const home = fs.realpathSync(this.layout.folder);
    const isSecret = ["solution", "alternatives", "mistakes", "evaluation"].some(
      (name) => path.join(home, name) === real,
    );
    if (isInside(real, home) || isSecret)
      throw new InputError(place, `${at} links to the exercise itself, which students must not import`);

    const needs = new Set(declaredNeeds(path.join(real, "package.json")));
    const absent = new Set<string>();
    for (const name of filesOf(real)) {
      const file = path.join(real, name);
      this.bytes += fs.statSync(file).size;
      if (this.bytes > LIMITS.megabytes * MEGABYTE || this.files.size === LIMITS.files) {
        const most = `${LIMITS.files} files and ${LIMITS.megabytes} MB`;
        throw new InputError(place, `the packages and all that they need may have ${most} of code and types`);
      }
      const text = fs.readFileSync(file, "utf8");
      this.files.set(`${at}/${name}`, text);
      // Node also finds a package that is not among the dependencies.
      for (const [, specifier] of /\.[cm]?[jt]s$/.test(name) ? text.matchAll(LIKELY_IMPORT) : []) {
        const other = packageOf(specifier!);
        if (!other || needs.has(other) || absent.has(other) || isProvided(other)) continue;
        if ([real, undefined].includes(findInstalled(other, real))) absent.add(other);
        else if (importsPackage(name, text, other)) needs.add(other);
      }
    }
    for (const name of needs) if (packageOf(name) === name) this.add(name, own);
  }
}

export function readPackages(listed: RootConfig["packages"], layout: Layout): Packages {
  const wanted = listed.filter(({ name }) => !isProvided(name));
  const installation = new Installation(layout);
  for (const { name, place } of wanted) {
    if (packageOf(name) !== name)
      throw new InputError(place, `"${name}" is not a package's name. Give it without a version or a path`);
    if (!installation.add(name, { real: path.resolve(layout.planFile, ".."), at: ".", place }))
      throw new InputError(
        place,
        `${name} is not installed. Run \`npm install ${name}\` in the exercise's folder, or in one above it`,
      );
  }
  installation.readAll();
  return {
    names: [...new Set(wanted.map(({ name }) => name))],
    files: installation.files,
    manifests: [...installation.installed.values()].map(({ real }) => path.join(real, "package.json")),
  };
}
