import morphdom from "morphdom";
import { element, pause } from "./dom.ts";
import { Failure, request } from "./requests.ts";
import { localiseTimes } from "./times.ts";

const DEFAULT_MILLISECONDS = 4000;
/** A page that is slow to make is asked for less often. */
const PAUSE_PER_MILLISECOND = 10;

/** Changes only what differs, so that the scroll position, the focus and what was unfolded all stay. */
function update(part: HTMLElement, page: Document): void {
  const fresh = page.getElementById(part.id);
  if (!fresh) return;
  localiseTimes(fresh);
  morphdom(part, fresh, {
    onBeforeElUpdated(old, next) {
      if (old instanceof HTMLDetailsElement) next.toggleAttribute("open", old.open);
      return !old.isEqualNode(next);
    },
  });
}

/** A comment goes to the students that its author saw, so the part holds still while one is being written. */
function isWrittenIn(part: HTMLElement): boolean {
  return [...part.querySelectorAll("textarea")].some(
    (own) => own.closest("details")?.open !== false && (own.value || own.form?.matches(":focus-within")),
  );
}

/** Keeps the part that is marked as live up to date, for as long as it stays so. */
export async function followLivePart(): Promise<void> {
  const part = document.querySelector<HTMLElement>("[data-live]");
  for (let took = 0; part?.isConnected && part.dataset.live !== undefined;) {
    await pause(
      Math.max(
        Number(part.dataset.live) || DEFAULT_MILLISECONDS,
        Math.min(took * PAUSE_PER_MILLISECOND, 30_000),
      ),
    );
    if (document.hidden || isWrittenIn(part)) continue;
    const start = performance.now();
    try {
      const page = new DOMParser().parseFromString(await (await request(location.href)).text(), "text/html");
      if (!isWrittenIn(part)) for (const own of [part, element("notes")]) update(own, page);
      part.removeAttribute("data-stale");
    } catch (error) {
      if (error instanceof Failure && error.status === 401) return location.reload();
      part.dataset.stale = (error as Error).message;
    }
    took = performance.now() - start;
  }
}
