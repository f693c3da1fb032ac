// The clock of an exam. The site keeps the time, and this only shows it.
import type { SittingAnswer } from "../protocol.ts";
import { element, pause } from "./dom.ts";
import { Failure, ask } from "./requests.ts";
import { saveAll } from "./saving.ts";

const ASK_MILLISECONDS = 10_000;
/** From so long before the end, every change is sent at once. */
const LAST_MILLISECONDS = 5000;

function written(milliseconds: number): string {
  const seconds = Math.max(0, Math.floor(milliseconds / 1000));
  const parts = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60, seconds % 60];
  return parts.map((part, index) => String(part).padStart(index ? 2 : 1, "0")).join(":");
}

export async function runSittingClock(): Promise<void> {
  const bar = document.getElementById("sitting");
  if (!bar) return;
  // `Date.now` goes on while a laptop sleeps, and the site corrects it if someone sets the clock.
  let end = Date.now() + Number(bar.dataset.left || Infinity);
  let nextAsk = Date.now() + ASK_MILLISECONDS;
  let isAsking = false;
  async function askSite(): Promise<void> {
    isAsking = true;
    try {
      await saveAll();
      const { isRunning, left } = await ask<SittingAnswer>("/sitting");
      if (!isRunning) return (await saveAll(), location.assign(bar!.dataset.home!));
      end = Date.now() + (left ?? Infinity);
      element("sitting-note").textContent = "";
    } catch (error) {
      element("sitting-note").textContent =
        error instanceof Failure && error.status === 403 ? error.message : bar!.dataset.offline!;
      await pause(2000);
    }
    [isAsking, nextAsk] = [false, Date.now() + ASK_MILLISECONDS];
  }
  for (; ; await pause(250)) {
    const left = end - Date.now();
    const clock = document.getElementById("clock");
    if (clock && Number.isFinite(left) && clock.textContent !== written(left))
      clock.textContent = written(left);
    bar.classList.toggle("soon", left < 300_000);
    if (left < LAST_MILLISECONDS && !isAsking) void saveAll();
    if (!isAsking && (left <= 0 || Date.now() > nextAsk)) void askSite();
  }
}
