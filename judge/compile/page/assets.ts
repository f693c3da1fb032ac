import { closestPaths } from "../../value/closest-path.ts";
import type { PageFiles } from "../../value/environment.ts";
import { ASSET_PREFIX } from "../../value/given.ts";
import { type Module, madeModule } from "../program.ts";

/** As with a bundler, an imported style sheet joins the page, and any other file gives its address. */
export function assetModules(importers: Module[], page: PageFiles | undefined): Module[] {
  const names = importers
    .flatMap(({ imports }) => imports.map(({ target }) => target))
    .filter((name) => name.startsWith(ASSET_PREFIX));
  return [...new Set(names)].map((name) => {
    const path = name.slice(ASSET_PREFIX.length);
    if (!/css$/i.test(path))
      return madeModule(name, "package", `module.exports = ${JSON.stringify(`/${path}`)};`, []);
    const [found] = closestPaths(path, page?.files.map((own) => own.name) ?? []);
    const text = page?.files.find((own) => own.name === found)?.text ?? "";
    const code = `document.head.appendChild(document.createElement("style")).textContent = ${JSON.stringify(text)};
module.exports = new Proxy({}, { get: (_, name) => (typeof name === "string" && !/^(__esModule|then)$/.test(name) ? name : undefined) });`;
    return madeModule(name, "package", code, []);
  });
}
