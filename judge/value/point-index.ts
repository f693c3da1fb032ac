export type Point = number[];

export interface Box {
  low: Point;
  high: Point;
}

/**
 * A k-d tree that hands out each point at most once per search round. Skipping the subtrees that
 * a round has used up keeps a round near linear, also when every box holds nearly every point.
 */
export class PointIndex {
  private readonly order: number[];
  private readonly axes: number[] = [];
  private readonly takenIn: number[] = [];
  private readonly usedUpIn: number[] = [];
  private round = 0;

  constructor(private readonly points: Point[]) {
    this.order = points.map((_, index) => index);
    this.split(0, points.length, 0);
  }

  startRound(): void {
    this.round++;
  }

  /** Offers `take` each point in the box that this round has not taken yet. */
  search(box: Box, take: (index: number) => boolean, from = 0, to: number = this.order.length): boolean {
    if (from >= to) return true;
    const middle = (from + to) >> 1;
    if (this.usedUpIn[middle] === this.round) return true;
    const index = this.order[middle]!;
    const point = this.points[index]!;
    const inside = point.every((value, axis) => box.low[axis]! <= value && value <= box.high[axis]!);
    if (inside && this.takenIn[middle] !== this.round && take(index)) this.takenIn[middle] = this.round;

    const axis = this.axes[middle]!;
    const pivot = point[axis] ?? 0;
    const below =
      (box.low[axis] ?? 0) <= pivot ? this.search(box, take, from, middle) : this.isUsedUp(from, middle);
    const above =
      (box.high[axis] ?? 0) >= pivot ? this.search(box, take, middle + 1, to) : this.isUsedUp(middle + 1, to);
    const usedUp = below && above && this.takenIn[middle] === this.round;
    if (usedUp) this.usedUpIn[middle] = this.round;
    return usedUp;
  }

  private isUsedUp(from: number, to: number): boolean {
    return from >= to || this.usedUpIn[(from + to) >> 1] === this.round;
  }

  private split(from: number, to: number, firstAxis: number): void {
    if (from >= to) return;
    const part = this.order.slice(from, to);
    const axis = this.varyingAxis(part, firstAxis);
    part.sort((a, b) => this.points[a]![axis]! - this.points[b]![axis]! || 0);
    part.forEach((index, offset) => (this.order[from + offset] = index));
    const middle = (from + to) >> 1;
    this.axes[middle] = axis;
    this.split(from, middle, axis + 1);
    this.split(middle + 1, to, axis + 1);
  }

  /** An axis on which all points agree would divide nothing. */
  private varyingAxis(part: number[], firstAxis: number): number {
    const sample = this.points[part[0]!]!;
    for (let step = 0; step < sample.length; step++) {
      const axis = (firstAxis + step) % sample.length;
      if (part.some((index) => this.points[index]![axis] !== sample[axis])) return axis;
    }
    return 0;
  }
}
