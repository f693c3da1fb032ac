import { packDodona } from "../platforms/pack.ts";
import { EXIT } from "./exit.ts";
import { print, warn } from "./terminal.ts";

export function packCommand(out: string): number {
  packDodona(out);
  if (process.arch !== "x64")
    warn(`these binaries are for ${process.arch}, and run only on a Dodona with that kind of processor`);
  print(
    `Wrote the judge to ${out}. Commit all of it, node_modules included, and have it registered with the image dodona/dodona-tested.\n`,
  );
  return EXIT.ok;
}
