// An arrow from each pointer to its object. They only repeat the numbers, so a screen reader skips them.

const SVG = "http://www.w3.org/2000/svg";
/** How far below the top of a box its arrows land. */
const LANDING = 12;
const GAP = 5;
const BEND = 28;

/** The height at which an arrow passes the boxes on its way: that of the gap above its own, or else the next free one. */
function gapBetween(from: DOMRect, to: DOMRect, boxes: DOMRect[]): number {
  const passed = boxes.filter(({ left, right }) => left > from.right && right < to.left);
  let y = to.top - GAP;
  for (const { top, bottom } of passed.sort((a, b) => a.top - b.top))
    if (top < y && y < bottom) y = bottom + GAP;
  return y;
}

function pathOf(from: DOMRect, to: DOMRect, origin: DOMRect, boxes: DOMRect[]): string {
  const [x, y] = [from.right - origin.left, from.top + from.height / 2 - origin.top];
  // An arrow that leads back lands on the right side, so that it does not cross its own box.
  const side = to.left > from.right ? -1 : 1;
  const endX = (side < 0 ? to.left : to.right) - origin.left + side;
  const endY = to.top + Math.min(LANDING, to.height / 2) - origin.top;
  const gapY = gapBetween(from, to, boxes) - origin.top;
  const [turnX, dropX] = [x + 2 * BEND, endX - BEND];
  const curve =
    dropX > turnX + BEND
      ? `M${x} ${y}C${x + BEND} ${y} ${x + BEND / 2} ${gapY} ${turnX} ${gapY}H${dropX}C${endX - BEND / 2} ${gapY} ${dropX} ${endY} ${endX} ${endY}`
      : `M${x} ${y}C${x + BEND} ${y} ${endX + side * BEND} ${endY} ${endX} ${endY}`;
  return `${curve}m${7 * side} -4l${-7 * side} 4l${7 * side} 4`;
}

export function drawArrows(board: HTMLElement): void {
  board.querySelector("svg")?.remove();
  const svg = document.createElementNS(SVG, "svg");
  svg.setAttribute("aria-hidden", "true");
  const origin = board.getBoundingClientRect();
  const boxes = new Map(
    [...board.querySelectorAll<HTMLElement>("[data-object]")].map((box) => [
      box.dataset.object,
      box.getBoundingClientRect(),
    ]),
  );
  for (const pointer of board.querySelectorAll<HTMLElement>("[data-to]")) {
    const box = boxes.get(pointer.dataset.to);
    if (!box) continue;
    const path = svg.appendChild(document.createElementNS(SVG, "path"));
    path.setAttribute("d", pathOf(pointer.getBoundingClientRect(), box, origin, [...boxes.values()]));
    if (pointer.closest(".scope:not(.current)")) path.classList.add("faint");
  }
  board.append(svg);
}
