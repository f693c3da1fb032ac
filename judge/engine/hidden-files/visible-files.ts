import type { Library } from "../../compile/library.ts";
import type { WorkFile } from "../../sandbox/workdir.ts";
import type { Exercise } from "../exercise/exercise.ts";

/** What a visible case finds of an exercise. A hidden one finds all of it. */
export interface VisibleFiles {
  workdir: WorkFile[];
  library: Library;
  /** Only hidden cases name these, but the reference fails a visible case without them. */
  needed: WorkFile[];
  /** No reference shows that the visible cases can do without the other files. */
  mayLackFiles: boolean;
}

export function withoutFiles({ workdir, library }: Exercise, withheld: WorkFile[]): VisibleFiles {
  const names = new Set(withheld.map(({ path }) => `/workdir/${path}`));
  const modules = library.modules.filter(({ name }) => !names.has(name));
  const absent = library.modules.map(({ name }) => name).filter((name) => names.has(name));
  return {
    workdir: withheld.length > 0 ? workdir.filter(({ path }) => !names.has(`/workdir/${path}`)) : workdir,
    library: absent.length > 0 ? { ...library, modules, withheld: absent } : library,
    needed: [],
    mayLackFiles: false,
  };
}
