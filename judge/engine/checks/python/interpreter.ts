import path from "node:path";
import { InputError, type Place } from "../../../files/input-error.ts";
import { isFile, isInside } from "../../../files/tree.ts";

const PROBE = `import json, os, sys
assert sys.version_info >= (3, 8), "it is older than 3.8"
print(json.dumps([os.path.realpath(sys.executable), sys.base_prefix, sys.prefix, sys.path]))`;
const PROBE_MILLISECONDS = 60_000;

/** The machine's Python. */
export interface Interpreter {
  /** The binary itself. What is on the PATH may be a script that picks one. */
  executable: string;
  /** Where its shared libraries are. */
  libraries: string;
  /** The standard library and the installed packages. */
  modulePath: string[];
}

let known: Interpreter | undefined;

/** Only a success is kept, so a site needs no restart once Python is installed. `place` is the check that needs it. */
export async function findInterpreter(place: Place): Promise<Interpreter> {
  if (known) return known;
  const refuse = (cause: string): never => {
    throw new InputError(place, `this check is in Python, and ${cause}`);
  };
  const command =
    (process.env.PATH ?? "")
      .split(path.delimiter)
      .filter((folder) => path.isAbsolute(folder))
      .map((folder) => path.join(folder, "python3"))
      .find(isFile) ??
    refuse("there is no python3 on this machine's PATH. Install Python 3, or write the check in TypeScript");
  const { execa } = await import("execa");
  // A version manager reads files in the current folder, which may be a student's.
  const probe = await execa(command, ["-I", "-c", PROBE], {
    cwd: path.parse(command).root,
    stdin: "ignore",
    timeout: PROBE_MILLISECONDS,
    reject: false,
  });
  const answer = probe.stdout?.split("\n").at(-1);
  if (probe.failed || !answer?.startsWith("["))
    refuse(`${command} does not work: ${probe.stderr?.trim().split("\n").at(-1) || "it gives no answer"}`);
  const [executable, base, prefix, searched] = JSON.parse(answer!) as [string, string, string, string[]];
  return (known = {
    executable,
    libraries: path.join(base, "lib"),
    // A package that is installed as editable adds its project's folder, which may hold anything.
    modulePath: searched.filter((folder) => isInside(base, folder) || isInside(prefix, folder)),
  });
}
