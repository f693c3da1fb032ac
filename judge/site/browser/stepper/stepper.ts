// Goes forwards and backwards through a trace.
import { type TraceMoment, momentOf, printedUntil } from "../../../report/trace/moment.ts";
import { endingTexts, eventText } from "../../../report/trace/sentences.ts";
import type { RunTrace } from "../../../report/trace/trace.ts";
import { visible } from "../../../report/visible.ts";
import { excerpt } from "../../../value/show.ts";
import { made } from "../dom.ts";
import { CodeView } from "./code-view.ts";
import { MemoryView } from "./memory-view.ts";
import { words } from "./words.ts";

const MOVES = { first: -Infinity, back: -1, next: 1, last: Infinity };
const KEYS: Record<string, number> = { Home: -Infinity, ArrowLeft: -1, ArrowRight: 1, End: Infinity };
const SENTENCE_LENGTH = 300;
const SPOKEN_LENGTH = 120;
const MAX_SPOKEN_CHANGES = 5;

const brief = (text: string): string => visible(excerpt(text, SENTENCE_LENGTH));

/** It scrolls, so the keyboard must be able to reach it. */
function pane(name: string, title: string, content: HTMLElement): HTMLElement {
  const heading = Object.assign(made("h3", "", title), { id: `stepper-${name}` });
  content.tabIndex = 0;
  content.setAttribute("role", "region");
  content.setAttribute("aria-labelledby", heading.id);
  return made("div", `pane pane-${name}`, heading, content);
}

export class Stepper {
  private index = 0;
  private readonly code: CodeView;
  private readonly memory: MemoryView;
  private readonly slider = Object.assign(document.createElement("input"), { type: "range", min: "1" });
  private readonly buttons = new Map<number, HTMLElement>();
  private readonly counter = made("span", "counter");
  private readonly part = made("p", "stepper-part");
  private readonly event = made("div", "stepper-event");
  private readonly output = made("pre", "");
  private readonly spoken = made("p", "unseen");

  constructor(
    private readonly trace: RunTrace,
    parent: HTMLElement,
  ) {
    const { slider, buttons } = this;
    this.code = new CodeView(trace.files);
    this.memory = new MemoryView(trace);
    for (const [name, move] of Object.entries(MOVES) as [keyof typeof MOVES, number][]) {
      buttons.set(move, made("button", name === "next" ? "primary" : "", words[name]));
      buttons.get(move)!.addEventListener("click", () => this.goTo(this.index + move));
    }
    slider.max = String(trace.steps.length);
    slider.setAttribute("aria-label", words.step);
    slider.addEventListener("input", () => this.goTo(slider.valueAsNumber - 1));
    // A live region is silent about what it starts with, so the button that gets the focus tells that.
    this.spoken.id = "stepper-spoken";
    this.spoken.setAttribute("role", "status");
    const controls = made("div", "stepper-controls", ...buttons.values(), slider, this.counter);
    parent.firstElementChild!.firstElementChild!.after(this.part);
    parent.append(
      made("div", "stepper-bar", controls, this.event),
      made(
        "div",
        "stepper-panes",
        pane("code", words.code, this.code.element),
        pane("memory", words.memory, this.memory.element),
        pane("output", words.printed, this.output),
      ),
      Object.assign(made("small", "stepper-keys", words.keys), { id: "stepper-keys" }),
      this.spoken,
    );
    this.goTo(trace.start);
    buttons.get(1)!.setAttribute("aria-describedby", "stepper-spoken stepper-keys");
    buttons.get(1)!.focus();
  }

  hearKey(event: KeyboardEvent): void {
    const move = KEYS[event.key];
    const target = event.target as HTMLElement;
    const scrollsSideways = target.matches("[role=region]") && target.scrollWidth > target.clientWidth;
    if (!move || event.altKey || event.ctrlKey || event.metaKey || scrollsSideways) return;
    event.preventDefault();
    this.goTo(this.index + move);
  }

  close(): void {
    this.memory.close();
  }

  private goTo(wanted: number): void {
    const { trace, output } = this;
    const last = trace.steps.length - 1;
    const index = (this.index = Math.max(0, Math.min(last, wanted)));
    const moment = momentOf(trace, index);
    const position = words.stepOf(index + 1, last + 1);
    this.slider.value = String(index + 1);
    this.slider.setAttribute("aria-valuetext", position);
    this.counter.textContent = position;
    for (const [move, button] of this.buttons)
      button.setAttribute("aria-disabled", String(index === (move < 0 ? 0 : last)));
    const part = trace.parts[moment.step.part];
    this.part.replaceChildren(part ? made("code", "", visible(part)) : words.loading);
    const notes = [
      ...(index === 0 && trace.hasGap ? [words.gap] : []),
      ...(index === last ? endingTexts(trace, words) : []),
    ];
    const isBad = index === last && trace.ending.thrown !== undefined;
    this.event.replaceChildren(
      made("p", moment.step.event === "throw" ? "bad" : "", brief(eventText(moment, trace, words))),
      ...notes.map((text) => made("p", isBad ? "note error" : "note", brief(text))),
    );
    this.code.show(moment, trace.steps[index - 1] && momentOf(trace, index - 1));
    this.memory.show(moment);
    const [all, before] = [printedUntil(trace, index), printedUntil(trace, index - 1)];
    const fresh = all.slice(before.length);
    output.replaceChildren(
      ...(all
        ? [visible(before), made("mark", "", visible(fresh))]
        : [made("span", "soft", words.nothingPrinted)]),
    );
    output.scrollTop = output.scrollHeight;
    this.spoken.textContent = [...this.sentencesOn(moment, fresh), ...notes, position].join(" ");
  }

  /** What the eye takes in at once: what the last line did, and which is next. */
  private sentencesOn(moment: TraceMoment, printed: string): string[] {
    const changed = moment.scopes.flatMap(({ variables }) => variables).filter(({ change }) => change);
    const line = moment.step.event === "line" ? this.code.textOf(moment.frame).trim() : "";
    return [
      ...changed
        .slice(-MAX_SPOKEN_CHANGES)
        .map(({ name, text }) => words.isNow(name, excerpt(text, SPOKEN_LENGTH))),
      printed && `${words.printed}: ${excerpt(printed.trim(), SPOKEN_LENGTH)}.`,
      brief(eventText(moment, this.trace, words)),
      excerpt(line, SPOKEN_LENGTH),
    ].filter(Boolean);
  }
}
