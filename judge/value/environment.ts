// Where a submission's code runs: in Node, or in a page. The child, the type checker and diagnosis all go by this.

export interface Environment {
  name: "node" | "page";
  /** TypeScript's libraries, beside those of the language. */
  typeLibraries: string[];
  /** What the environment itself needs. It is not charged to the submission. */
  ownMegabytes: number;
  ownSeconds: number;
}

export const NODE: Environment = { name: "node", typeLibraries: [], ownMegabytes: 0, ownSeconds: 0 };

export const PAGE: Environment = {
  name: "page",
  typeLibraries: ["dom", "dom.iterable", "dom.asynciterable"],
  ownMegabytes: 200,
  ownSeconds: 1,
};

/** The plan's `page` for an empty page, with the submission as its module. */
export const BLANK_PAGE = "blank";
/** Where a page is served from. */
export const PAGE_ORIGIN = "http://localhost:5500";
/** The `type` of a script that is no module. */
export const CLASSIC_TYPE = /^((text|application)\/(x-)?(java|ecma)script)?$/i;
/** In a case with a page, these are always the judge's. */
export const TESTING_NAMES = ["screen", "within", "waitFor", "user"];

/** The files that a page is made of, as the child gets them. */
export interface PageFiles {
  /** The one to open. */
  start: string;
  /** HTML, CSS and the data that code names, each by its path in the address. `name` is that of the file. */
  files: { path: string; name: string; text: string }[];
  /** The module behind each script's path. */
  scripts: [path: string, module: string][];
}

export const addressOf = (path: string): string =>
  `${PAGE_ORIGIN}/${path.split("/").map(encodeURIComponent).join("/")}`;

/** Where an address leads from the file at `from`, as a path without its first slash. Undefined for another host. */
export function pathOf(address: string, from = ""): string | undefined {
  try {
    const { origin, pathname } = new URL(address, addressOf(from));
    return origin === PAGE_ORIGIN ? decodeURIComponent(pathname.slice(1)) : undefined;
  } catch {
    return undefined;
  }
}

/** An inline script or handler is a module of its own, named after its page and its offset there. */
export const inlineName = (page: string, offset: number, isModule: boolean): string =>
  `${page}#${offset}${isModule ? ".mjs" : ""}`;

/** The file in which a module's code stands. */
export const fileOfModule = (name: string): string => name.replace(/(?<=\.html?)#\d+(\.mjs)?$/i, "");

/** What the plan answers to a request. */
export interface NetworkReply {
  method: string;
  /** A path, or a whole address. */
  address: string;
  status: number;
  headers: [name: string, value: string][];
  body: string;
}

/** A case that asks the submission's server. It names the parts of the response that it compares. */
export interface HttpQuestion {
  method: string;
  path: string;
  headers: [name: string, value: string][];
  body?: string;
  wants: { status: boolean; body?: "json" | "text"; headers: [name: string, hasParameters: boolean][] };
}
