// Going back and forward between pages. jsdom knows only the entries within one.
import { type Impl, type PageWindow, define } from "./window.ts";

export class Visits {
  private addresses: string[] = [];
  private at = -1;
  private wanted: number | undefined;

  /** `navigate` leads the tab to another page. */
  enter(window: PageWindow, left: string | undefined, navigate: (address: string) => void): void {
    const { History, location } = window;
    if (left !== undefined) this.addresses[this.at] = left;
    if (this.wanted === undefined && left !== location.href)
      this.addresses = [...this.addresses.slice(0, ++this.at), location.href];
    [this.at, this.wanted] = [this.wanted ?? this.at, undefined];
    const within: Impl = Reflect.get(window, "_sessionHistory");
    const { go: goWithin } = History.prototype;
    const go = (steps = 0): void => {
      const index = within["_currentIndex"] + steps;
      if (steps !== 0 && index >= 0 && index < within.length) return goWithin.call(window.history, steps);
      const wanted = this.at + (steps === 0 ? 0 : index < 0 ? index : index - within.length + 1);
      if (this.addresses[wanted] === undefined) return;
      this.wanted = wanted;
      navigate(this.addresses[wanted]);
    };
    define(History.prototype, { go, back: () => go(-1), forward: () => go(1) });
  }
}
