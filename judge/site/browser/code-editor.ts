// The student's files, of which one is in view. Each keeps its own cursor, marks and steps to undo.
import { history, isolateHistory } from "@codemirror/commands";
import { Compartment, EditorState, type Extension, type TransactionSpec } from "@codemirror/state";
import { EditorView, type ViewUpdate, placeholder } from "@codemirror/view";
import { SOURCE_FILE } from "../../analysis/source-file.ts";
import { type EditorFiles, fileCalled } from "../editor-files.ts";
import type { EditorWords, LineMark } from "../protocol.ts";
import type { AskAbout } from "./assist.ts";
import { commonExtensions, extensionsFor } from "./editor-extensions.ts";
import { type MarkSource, hasErrors, marksIn } from "./marks.ts";

interface Options {
  parent: HTMLElement;
  files: EditorFiles;
  words: EditorWords;
  askAbout?: AskAbout;
  /** Something was typed. */
  onChange: () => void;
  /** Other files, another one in view, or other marks. */
  onTabsChange: () => void;
}

function firstToShow(files: EditorFiles): string {
  const names = Object.keys(files);
  return (
    names.find((name) => SOURCE_FILE.test(name)) ??
    names.find((name) => typeof files[name] === "string") ??
    names[0]!
  );
}

export class CodeEditor {
  /** A change makes a new object. */
  files: EditorFiles;
  /** The name of the file in view. */
  current: string;
  private readonly view: EditorView;
  private readonly byName = new Compartment();
  private readonly common: Extension;
  private states = new Map<string, EditorState>();

  constructor(private readonly options: Options) {
    this.common = [
      commonExtensions(options.words),
      history(),
      EditorView.updateListener.of((update) => this.hear(update)),
    ];
    this.files = options.files;
    this.current = firstToShow(this.files);
    this.view = new EditorView({ parent: options.parent, state: this.newState(this.current) });
  }

  hasErrorsIn(name: string): boolean {
    return hasErrors(this.stateOf(name));
  }

  show(name: string): void {
    if (name === this.current) return;
    this.states.set(this.current, this.view.state);
    this.view.setState(this.stateOf(name));
    this.current = name;
    this.view.dispatch({ scrollIntoView: true });
    this.options.onTabsChange();
  }

  /** In each file it is one step to undo, and no change of which the page hears. A renamed file keeps its steps. */
  replace(files: EditorFiles, shown?: string): void {
    const [before, states] = [this.files, this.states.set(this.current, this.view.state)];
    const [gone, ...moreGone] = Object.keys(before).filter((name) => !Object.hasOwn(files, name));
    const [added, ...moreAdded] = Object.keys(files).filter((name) => !Object.hasOwn(before, name));
    const renamed = moreGone.length + moreAdded.length === 0 ? gone : undefined;
    [this.files, this.states] = [files, new Map()];
    for (const [name, text] of Object.entries(files)) {
      const earlier = (name === added ? renamed : undefined) ?? name;
      const state = states.get(earlier);
      if (!state || typeof text !== "string" || typeof before[earlier] !== "string") continue;
      const isSame = text === before[earlier];
      const next = state.update({
        changes: isSame ? [] : { from: 0, to: state.doc.length, insert: text },
        annotations: isolateHistory.of("full"),
        effects: earlier === name ? [] : this.byName.reconfigure(extensionsFor(name, this.options.askAbout)),
      }).state;
      this.states.set(name, isSame ? next : next.update(marksIn(next, [], ["run", "cause", "typing"])).state);
    }
    const kept = this.current === renamed ? added : this.current;
    this.current = shown ?? (kept !== undefined && Object.hasOwn(files, kept) ? kept : firstToShow(files));
    this.view.setState(this.states.get(this.current) ?? this.newState(this.current));
    this.options.onTabsChange();
  }

  focus(): void {
    this.view.focus();
  }

  mark(marks: LineMark[], replaced: MarkSource[], { scrolls = false } = {}): void {
    for (const name of Object.keys(this.files)) {
      const own = marks.filter(({ file }) => fileCalled(file, this.files) === name);
      this.update(name, marksIn(this.stateOf(name), own, replaced));
    }
    const [first] = marks;
    if (scrolls && first?.severity === "error" && fileCalled(first.file, this.files) === this.current)
      this.scrollTo(first.line);
    this.options.onTabsChange();
  }

  /** Puts the cursor there. */
  goTo(place: Pick<LineMark, "file" | "line" | "column">): void {
    this.show(fileCalled(place.file, this.files) ?? this.current);
    const { from, to } = this.lineAt(place.line);
    this.view.dispatch({
      selection: { anchor: Math.min(from + place.column - 1, to) },
      scrollIntoView: true,
    });
    this.view.focus();
  }

  private newState(name: string): EditorState {
    const { words, askAbout } = this.options;
    const doc = this.files[name];
    return typeof doc === "string"
      ? EditorState.create({ doc, extensions: [this.byName.of(extensionsFor(name, askAbout)), this.common] })
      : EditorState.create({
          extensions: [this.common, EditorState.readOnly.of(true), placeholder(words.noText)],
        });
  }

  private stateOf(name: string): EditorState {
    if (name === this.current) return this.view.state;
    if (!this.states.has(name)) this.states.set(name, this.newState(name));
    return this.states.get(name)!;
  }

  private update(name: string, change: TransactionSpec): void {
    if (name === this.current) this.view.dispatch(change);
    else this.states.set(name, this.stateOf(name).update(change).state);
  }

  private hear({ docChanged, state }: ViewUpdate): void {
    if (!docChanged) return;
    this.files = { ...this.files, [this.current]: state.doc.toString() };
    this.options.onChange();
  }

  private lineAt(number: number): { from: number; to: number } {
    const { doc } = this.view.state;
    return doc.line(Math.min(Math.max(number, 1), doc.lines));
  }

  /** Only the editor moves, and never the page around it. */
  private scrollTo(line: number): void {
    const { scrollDOM } = this.view;
    const { top } = this.view.lineBlockAt(this.lineAt(line).from);
    if (top < scrollDOM.scrollTop || top > scrollDOM.scrollTop + scrollDOM.clientHeight - 30)
      scrollDOM.scrollTop = top - scrollDOM.clientHeight / 2;
  }
}
