// The script of the preview's frame. It gets a page from the editor, and becomes that page.
import { HTML_FILE } from "../../../analysis/source-file.ts";
import { CLASSIC_TYPE } from "../../../value/environment.ts";
import { PACKAGE_PREFIX } from "../../../value/given.ts";
import { PREVIEW_GLOBAL } from "../../../value/preview.ts";
import { clientOf } from "../../../value/react-client.ts";
import { Assets } from "./assets.ts";
import { type FrameOrder, tell } from "./messages.ts";
import { FrameModules } from "./modules.ts";
import { installStandIns, shown } from "./stand-ins.ts";

const LOOP_MILLISECONDS = 1000;

function loopGuard(message: string): () => void {
  const { setTimeout } = window;
  const { now } = Date;
  let since: number | undefined;
  return () => {
    if (since === undefined) setTimeout(() => (since = undefined));
    if (now() - (since ??= now()) > LOOP_MILLISECONDS) throw new RangeError(message);
  };
}

function htmlFor(
  html: string,
  path: string,
  entry: string | undefined,
  modules: FrameModules,
  assets: Assets,
): string {
  const parsed = new DOMParser().parseFromString(html, "text/html");
  const newScript = (type: string, text: string): HTMLScriptElement =>
    Object.assign(parsed.createElement("script"), { type, text });
  for (const script of parsed.querySelectorAll("script")) {
    const [type, source] = [script.type.trim().toLowerCase(), script.getAttribute("src")];
    const name = source === null ? undefined : modules.nameAt(source, path);
    if (type === "importmap") script.remove();
    if (type !== "module" && !CLASSIC_TYPE.test(type)) continue;
    if (source === null) script.text = modules.inline(script.text, path);
    else if (name && type === "module") script.replaceWith(newScript(type, modules.importOf(name)));
    else if (name) script.src = modules.addressOf(name, false);
  }
  if (entry) parsed.head.append(newScript("module", modules.importOf(entry)));
  parsed.head.prepend(newScript("importmap", modules.importMap()));
  for (const own of parsed.querySelectorAll("meta[http-equiv=refresh i], base")) own.remove();
  for (const own of parsed.querySelectorAll("style"))
    own.textContent = assets.inStyle(own.textContent!, path);
  for (const own of parsed.querySelectorAll("*")) linkAssets(own, path, assets);
  return (
    (parsed.doctype ? new XMLSerializer().serializeToString(parsed.doctype) : "") +
    parsed.documentElement.outerHTML
  );
}

function linkAssets(element: Element, path: string, assets: Assets): void {
  for (const name of element.matches("link")
    ? ["href"]
    : element.matches("script")
      ? []
      : ["src", "poster", "style"]) {
    const value = element.getAttribute(name);
    const linked = value && (name === "style" ? assets.inStyle(value, path) : assets.addressOf(value, path));
    if (linked !== value) element.setAttribute(name, linked!);
  }
}

/** A link or a form leads to another of the student's pages, or nowhere. */
function followNavigation(path: string, assets: Assets): void {
  const follow = (event: Event, address: string): void => {
    if (event.defaultPrevented) return;
    event.preventDefault();
    const target = address === "" ? path : assets.find(address, path)?.path;
    if (target !== undefined && (target === path || HTML_FILE.test(target)))
      tell({ kind: "navigated", state: { path: target, scroll: [0, 0] } });
  };
  addEventListener("click", (event) => {
    const address = (event.target as Element).closest?.("a[href]")?.getAttribute("href");
    if (typeof address === "string" && !/^(#|javascript:)/i.test(address)) follow(event, address);
  });
  addEventListener("submit", (event) => {
    const attribute = (name: string): string => Element.prototype.getAttribute.call(event.target, name) ?? "";
    if (attribute("method") !== "dialog") follow(event, attribute("action").replace(/#.*/, ""));
  });
}

function reportErrors(modules: FrameModules): void {
  const report = (error: unknown, where = ""): void => {
    const place = modules.placeIn(`${(error as Error | undefined)?.stack} ${where}`);
    tell({ kind: "error", text: `${place ? `${place}: ` : ""}${shown(error)}` });
  };
  addEventListener("error", ({ error, message, filename, lineno }) =>
    report(error ?? message, `${filename}:${lineno}:0`),
  );
  addEventListener("unhandledrejection", ({ reason }) => report(reason));
}

function become(order: FrameOrder): void {
  const { page, state } = order;
  const [modules, assets] = [new FrameModules(page), new Assets(order)];
  const path = page.files.some((own) => own.path === state.path) ? state.path! : page.start;
  const require = (name: string, importer?: string): unknown => modules.require(name, importer);
  const render = (content: unknown): void =>
    clientOf((name) => require(PACKAGE_PREFIX + name))
      .createRoot(document.body.appendChild(document.createElement("div")))
      .render(content);
  const link = (importer: string, specifier: unknown): string => modules.link(importer, String(specifier));
  Object.defineProperty(window, PREVIEW_GLOBAL, {
    value: { require, render, link, loop: loopGuard(order.endlessLoop) },
  });
  const text = page.files.find((own) => own.path === path)?.text ?? "<!doctype html>";
  const html = htmlFor(text, path, path === "" ? page.modules[0]!.name : undefined, modules, assets);

  // This drops all listeners, so ours come after it.
  document.open();
  installStandIns(order, assets, path);
  reportErrors(modules);
  followNavigation(path, assets);
  new MutationObserver(() =>
    document.querySelectorAll("[src], [style]").forEach((own) => linkAssets(own, path, assets)),
  ).observe(document, { subtree: true, childList: true, attributeFilter: ["src", "style"] });
  addEventListener("scroll", () => tell({ kind: "state", state: { scroll: [scrollX, scrollY] } }));
  addEventListener("load", () => (scrollTo(...(state.scroll ?? [0, 0])), tell({ kind: "loaded" })));
  document.write(html);
  document.close();
}

addEventListener("message", ({ source, data }) => source === parent && become(data));
addEventListener("load", () => tell({ kind: "ready" }));
