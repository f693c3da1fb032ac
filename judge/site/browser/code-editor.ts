import { closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, indentWithTab, isolateHistory } from "@codemirror/commands";
import { javascript } from "@codemirror/lang-javascript";
import { bracketMatching, indentOnInput, syntaxHighlighting } from "@codemirror/language";
import { lintGutter, lintKeymap } from "@codemirror/lint";
import { searchKeymap } from "@codemirror/search";
import { Compartment, EditorState } from "@codemirror/state";
import {
  EditorView,
  highlightActiveLineGutter,
  highlightSpecialChars,
  keymap,
  lineNumbers,
} from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";
import type { EditorCode, EditorWords, LineMark } from "../protocol.ts";
import type { AskAbout } from "./assist.ts";
import { type MarkSource, setMarks } from "./marks.ts";
import { typeHelp } from "./type-help.ts";

const NONCE = document.currentScript?.dataset.nonce ?? "";

/** Its colours are the page's own, light or dark. */
const THEME = EditorView.theme({
  "&": { height: "100%", fontSize: ".92rem", overflowWrap: "normal" },
  "&.cm-focused": { outline: "none" },
  ".cm-scroller": { fontFamily: "ui-monospace,SFMono-Regular,Menlo,Consolas,monospace", lineHeight: "1.55" },
  ".cm-content": { caretColor: "var(--ink)" },
  ".cm-content:focus-visible": { outline: "none" },
  ".cm-gutters": { background: "var(--card)", color: "var(--soft)", border: "0" },
  ".cm-activeLineGutter": { background: "none", color: "var(--ink)", fontWeight: "700" },
  ".cm-tooltip, .cm-panels": {
    background: "var(--card)",
    color: "var(--ink)",
    border: "1px solid var(--line)",
  },
  ".cm-tooltip-lint": { maxWidth: "min(34rem, 90vw)" },
  ".cm-diagnosticText": { whiteSpace: "pre-wrap" },
  ".type-help": { maxWidth: "min(34rem, 90vw)", padding: ".25rem .5rem", fontSize: ".88rem" },
  ".type-help code": { padding: "0", background: "none", whiteSpace: "pre-wrap" },
  ".type-help b": { color: "var(--accent)", textDecoration: "underline" },
  ".type-help p": { margin: ".2rem 0 0", color: "var(--soft)" },
  ".cm-tooltip.cm-completionInfo": { padding: "0" },
  ".cm-tooltip-autocomplete ul li[aria-selected]": { background: "var(--accent)", color: "var(--card)" },
  ".cm-button, .cm-textfield": { background: "var(--card)", color: "var(--ink)" },
  ".cm-panel [name=close]": { color: "var(--ink)" },
  ".cm-searchMatch": { background: "var(--chosen)" },
  ".cm-lint-marker": { marginTop: ".15em" },
});

const syntaxOf = ({ language }: EditorCode, jsx?: boolean): ReturnType<typeof javascript> =>
  javascript({ typescript: language === "typescript", jsx });

interface Options {
  parent: HTMLElement;
  code: EditorCode;
  words: EditorWords;
  hasJsx?: boolean;
  askAbout?: AskAbout;
  onChange: () => void;
}

export class CodeEditor {
  private readonly view: EditorView;
  private readonly syntax = new Compartment();
  private language: EditorCode["language"];

  private readonly hasJsx: boolean | undefined;

  constructor({ parent, code, hasJsx, words, askAbout, onChange }: Options) {
    this.hasJsx = hasJsx;
    this.language = code.language;
    // The page submits on this key, so the editor must not add a line for it.
    const keys = [
      ...closeBracketsKeymap,
      ...defaultKeymap.filter(({ key }) => key !== "Mod-Enter"),
      ...searchKeymap,
      ...historyKeymap,
      ...lintKeymap,
      indentWithTab,
    ];
    const extensions = [
      [
        lineNumbers(),
        lintGutter(),
        highlightActiveLineGutter(),
        highlightSpecialChars(),
        syntaxHighlighting(classHighlighter),
        THEME,
      ],
      [
        history(),
        indentOnInput(),
        bracketMatching(),
        closeBrackets(),
        askAbout ? typeHelp(askAbout) : [],
        keymap.of(keys),
      ],
      this.syntax.of(syntaxOf(code, hasJsx)),
      EditorView.lineWrapping,
      EditorView.cspNonce.of(NONCE),
      EditorState.phrases.of(words.phrases),
      EditorView.contentAttributes.of({
        "aria-label": words.label,
        "aria-describedby": "keys",
        tabindex: "0",
      }),
      EditorView.updateListener.of(
        ({ docChanged, transactions }) =>
          docChanged && !transactions.some((own) => own.isUserEvent("replace")) && onChange(),
      ),
    ];
    this.view = new EditorView({ parent, doc: code.text, extensions });
  }

  get code(): EditorCode {
    return { text: this.view.state.doc.toString(), language: this.language };
  }

  holds({ text }: EditorCode): boolean {
    return text.replace(/\r\n?/g, "\n") === this.code.text;
  }

  setLanguage(language: EditorCode["language"]): void {
    this.language = language;
    this.view.dispatch({ effects: this.syntax.reconfigure(syntaxOf(this.code, this.hasJsx)) });
  }

  /** It is one step to undo, and no change of which the page hears. */
  replace({ text, language }: EditorCode): void {
    this.setLanguage(language);
    this.view.dispatch({
      changes: { from: 0, to: this.view.state.doc.length, insert: text },
      annotations: isolateHistory.of("full"),
      userEvent: "replace",
    });
    this.mark([], ["run", "cause", "typing"]);
    this.view.focus();
  }

  mark(marks: LineMark[], replaced: MarkSource[], { scrolls = false } = {}): void {
    const first = setMarks(this.view, marks, replaced);
    if (scrolls && marks[0]?.severity === "error") this.scrollTo(first!);
  }

  /** Puts the cursor there. */
  goTo(number: number, column: number): void {
    const { doc } = this.view.state;
    const line = doc.line(Math.min(number, doc.lines));
    this.view.dispatch({
      selection: { anchor: Math.min(line.from + column - 1, line.to) },
      scrollIntoView: true,
    });
    this.view.focus();
  }

  /** Only the editor moves, and never the page around it. */
  private scrollTo(position: number): void {
    const { scrollDOM } = this.view;
    const { top } = this.view.lineBlockAt(position);
    if (top < scrollDOM.scrollTop || top > scrollDOM.scrollTop + scrollDOM.clientHeight - 30)
      scrollDOM.scrollTop = top - scrollDOM.clientHeight / 2;
  }
}
