// The script of every page.
import { withStorage } from "./dom.ts";
import { takeOverForms } from "./forms.ts";
import { followLivePart } from "./live.ts";
import { enableMarking } from "./marking.ts";
import { runSittingClock } from "./sitting.ts";
import { localiseTimes } from "./times.ts";

const CLOCK_MILLISECONDS = 20_000;

function decorate(): void {
  localiseTimes(document);
  // Browsers lend their clipboard only to a site on HTTPS or on this machine.
  for (const button of document.querySelectorAll<HTMLElement>("[data-copy]"))
    button.hidden = !navigator.clipboard;
}

/** On a shared computer, a tab that was left open must not go on showing the last student's work. */
function watchWhoIsSignedIn(): void {
  const { user = "", site } = document.documentElement.dataset;
  const name = `user-${site}`;
  withStorage((storage) => storage.setItem(name, user));
  addEventListener("storage", ({ key, newValue }) => {
    if (key === name && newValue !== user && user !== "nobody") location.reload();
  });
  addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
}

document.addEventListener("click", async ({ target }) => {
  if (!(target instanceof HTMLElement)) return;
  if (!target.dataset.copy) return;
  await navigator.clipboard.writeText(target.previousElementSibling!.textContent!);
  target.textContent = target.dataset.copy;
});

decorate();
setInterval(() => localiseTimes(document), CLOCK_MILLISECONDS);
takeOverForms(decorate);
watchWhoIsSignedIn();
void followLivePart();

enableMarking();
void runSittingClock();
