// The line between the statement and the editor. It moves by dragging or with the arrow keys, and stays put.
import { element, withStorage } from "./dom.ts";

const STORED = "divider";
const [LEAST, USUAL, MOST, STEP] = [20, 45, 70, 5];

export function enableDivider(): void {
  const divider = element("divider");
  const split = divider.closest<HTMLElement>(".split")!;
  let percent = USUAL;
  function moveTo(wanted: number): void {
    percent = Math.round(Math.min(MOST, Math.max(LEAST, wanted)));
    split.style.setProperty("--left", `${percent}%`);
    Object.assign(divider, { ariaValueNow: percent, ariaValueMin: LEAST, ariaValueMax: MOST });
    withStorage((storage) =>
      percent === USUAL ? storage.removeItem(STORED) : storage.setItem(STORED, String(percent)),
    );
  }
  moveTo(withStorage((storage) => Number(storage.getItem(STORED))) || USUAL);
  divider.addEventListener("pointerdown", (event) => {
    event.preventDefault();
    divider.setPointerCapture(event.pointerId);
  });
  divider.addEventListener("pointermove", ({ pointerId, clientX }) => {
    const { left, width } = split.getBoundingClientRect();
    if (divider.hasPointerCapture(pointerId))
      moveTo((100 * (clientX - left - divider.offsetWidth / 2)) / width);
  });
  divider.addEventListener("dblclick", () => moveTo(USUAL));
  divider.addEventListener("keydown", (event) => {
    const wanted = { ArrowLeft: percent - STEP, ArrowRight: percent + STEP, Home: LEAST, End: MOST }[
      event.key
    ];
    if (wanted === undefined) return;
    event.preventDefault();
    moveTo(wanted);
  });
}
