/** A binary heap. */
export class PriorityQueue<Item> {
  /** In no useful order, but for the first. */
  items: Item[] = [];

  constructor(private readonly compare: (a: Item, b: Item) => number) {}

  add(item: Item): void {
    const { items } = this;
    let at = items.length;
    for (let parent; at > 0 && this.compare(item, items[(parent = (at - 1) >> 1)]!) < 0; at = parent)
      items[at] = items[parent]!;
    items[at] = item;
  }

  take(): Item | undefined {
    const { items } = this;
    const [first, last] = [items[0], items.pop()];
    if (items.length === 0) return first;
    let at = 0;
    for (let child = 1; child < items.length; at = child, child = 2 * at + 1) {
      if (child + 1 < items.length && this.compare(items[child + 1]!, items[child]!) < 0) child++;
      if (this.compare(last!, items[child]!) <= 0) break;
      items[at] = items[child]!;
    }
    items[at] = last!;
    return first;
  }

  keepOnly(isKept: (item: Item) => boolean): void {
    // A sorted list is a heap too.
    this.items = this.items.filter(isKept).sort(this.compare);
  }
}
