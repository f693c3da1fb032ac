import fs from "node:fs";
import path from "node:path";
import { InputError, onUserPath } from "../files/input-error.ts";
import { isFile, removeTree, walk } from "../files/tree.ts";
import { PACKAGE_ROOT, UNBUNDLED, VERSION, findPackage, packageFolder } from "../installation.ts";

const RUN = `#!/bin/sh
# Written by judge pack dodona.
exec node "\${0%run}dist/judge.cjs" dodona
`;

/** Dodona's default is 100 MB. The image cannot be set here: Dodona takes it from the judge's registration. */
const CONFIG = { memory_limit: 500_000_000 };

/** The parts of dist/ that only the library and the other commands need. */
const UNUSED_FILE = /^(types|index\.js|(library|teach|site[\w-]*)\.\w+)$/;

/** Readable by every user, since Dodona runs the judge as one of its own. */
function copyFolder(from: string, to: string, skip: (name: string) => boolean): void {
  fs.mkdirSync(to, { recursive: true });
  for (const { name, entry } of walk(from, skip)) {
    const [source, target] = [path.join(from, name), path.join(to, name)];
    if (entry.isDirectory()) fs.mkdirSync(target);
    else fs.copyFileSync(source, target);
    fs.chmodSync(target, fs.statSync(source).mode & 0o100 ? 0o755 : 0o644);
  }
}

/** Each package gets its own copy of what it needs, since two may need different versions. */
function copyPackage(name: string, from: string, out: string): void {
  const target = path.join(out, "node_modules", name);
  const folder = packageFolder(name, from);
  copyFolder(folder, target, (own) => own === "node_modules");
  const { dependencies = {}, optionalDependencies = {} } = JSON.parse(
    fs.readFileSync(path.join(folder, "package.json"), "utf8"),
  );
  const isInstalled = (own: string): boolean => findPackage(own, folder) !== undefined;
  for (const own of [...Object.keys(dependencies), ...Object.keys(optionalDependencies).filter(isInstalled)])
    copyPackage(own, folder, target);
}

/** An earlier pack is replaced. Anything else is someone's work. */
function clear(out: string): void {
  const names = fs.existsSync(out)
    ? fs.readdirSync(out).filter((name) => !/^(\.git|README|LICEN[CS]E)/.test(name))
    : [];
  const run = path.join(out, "run");
  const isOurs = isFile(run) && fs.readFileSync(run, "utf8").includes("judge pack dodona");
  if (names.length > 0 && !isOurs)
    throw new InputError(
      { file: out },
      "this folder holds other files. Give an empty one, or an earlier pack",
    );
  for (const name of ["dist", "node_modules"]) removeTree(path.join(out, name));
}

/** Writes a judge repository that needs only Node. */
export function packDodona(out: string): void {
  if (process.platform !== "linux") {
    throw new InputError(
      { file: out },
      "the judge holds Linux binaries, so it must be packed on Linux, on the kind of processor that Dodona uses (x64)",
    );
  }
  process.umask(0o022);
  onUserPath(out, () => {
    clear(out);
    const files = {
      run: RUN,
      "config.json": `${JSON.stringify(CONFIG, undefined, 2)}\n`,
      "package.json": `${JSON.stringify({ name: "dodona-judge", version: VERSION, private: true }, undefined, 2)}\n`,
      // Dodona installs and builds nothing, so git must keep all of it, byte for byte.
      ".gitignore": "!dist/\n!node_modules/\n",
      ".gitattributes": "* -text\n",
    };
    fs.mkdirSync(out, { recursive: true });
    for (const [name, content] of Object.entries(files))
      fs.writeFileSync(path.join(out, name), content, { mode: name === "run" ? 0o755 : 0o644 });
    copyFolder(path.join(PACKAGE_ROOT, "dist"), path.join(out, "dist"), (name) => UNUSED_FILE.test(name));
    for (const name of UNBUNDLED) copyPackage(name, PACKAGE_ROOT, out);
  });
}
