import morphdom from "morphdom";
import { element } from "./dom.ts";
import { localiseTimes } from "./times.ts";

type Panel = "feedback" | "try" | "history";

const tabs = [...document.querySelectorAll<HTMLElement>(".switch [role=tab]")];

function select(chosen: HTMLElement): void {
  for (const tab of tabs) {
    tab.setAttribute("aria-selected", String(tab === chosen));
    tab.tabIndex = tab === chosen ? 0 : -1;
    element(tab.getAttribute("aria-controls")!).hidden = tab !== chosen;
  }
}

export function showPanel(name: Panel): void {
  select(element(`${name}-tab`));
}

/** `html` comes from the site, which has escaped all text in it. */
export function fill(id: string, html: string): void {
  element(id).innerHTML = html;
  localiseTimes(element(id));
}

/** Changes only the parts of the feedback that causes bear on, so that the focus, the tab and the folds stay. */
export function addCauses(html: string): void {
  const parts = ".feedback > :is(.causes, .errors, .source)";
  const fresh = new DOMParser().parseFromString(html, "text/html").body;
  localiseTimes(fresh);
  const next = fresh.querySelectorAll(parts);
  for (const [index, old] of [...element("feedback").querySelectorAll(parts)].entries())
    if (next[index]) morphdom(old, next[index]);
}

export function enableArrowKeys(list: HTMLElement, choose: (tab: HTMLElement) => void): void {
  list.addEventListener("click", ({ target }) => target !== list && choose(target as HTMLElement));
  list.addEventListener("keydown", (event) => {
    const all = [...list.children] as HTMLElement[];
    const index = all.indexOf(event.target as HTMLElement);
    const to = { ArrowLeft: index - 1, ArrowRight: (index + 1) % all.length, Home: 0, End: -1 }[event.key];
    if (to === undefined) return;
    event.preventDefault();
    choose(all.at(to)!);
    all.at(to)!.focus();
  });
}

export function enablePanels(): void {
  enableArrowKeys(tabs[0]!.parentElement!, select);
}

/** Beside an editor that stays in place, the panel goes to the top. Below it, as much of these parts shows as fits. */
export function bringIntoView(...parts: string[]): void {
  if (element("divider").offsetWidth > 0) return element("results").scrollIntoView();
  for (const part of parts) element("results").querySelector(part)?.scrollIntoView({ block: "nearest" });
}
