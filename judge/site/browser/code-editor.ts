import { closeBrackets, closeBracketsKeymap, autocompletion } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, indentWithTab, isolateHistory } from "@codemirror/commands";
import { javascript } from "@codemirror/lang-javascript";
import { bracketMatching, indentOnInput, syntaxHighlighting } from "@codemirror/language";
import { lintGutter, lintKeymap, setDiagnostics } from "@codemirror/lint";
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
import { spansOf } from "../../report/code-spans.ts";
import type { EditorCode, EditorWords, LineMark } from "../protocol.ts";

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
  ".cm-button, .cm-textfield": { background: "var(--card)", color: "var(--ink)" },
  ".cm-panel [name=close]": { color: "var(--ink)" },
  ".cm-searchMatch": { background: "var(--chosen)" },
  ".cm-lint-marker": { marginTop: ".15em" },
});

const syntaxOf = ({ language }: EditorCode, jsx?: boolean): ReturnType<typeof javascript> =>
  javascript({ typescript: language === "typescript", jsx });

function withCode(message: string): HTMLElement {
  const whole = document.createElement("span");
  for (const { text, isCode } of spansOf(message))
    whole.append(
      isCode ? Object.assign(document.createElement("code"), { className: "span", textContent: text }) : text,
    );
  return whole;
}

interface Options {
  parent: HTMLElement;
  code: EditorCode;
  words: EditorWords;
  hasJsx?: boolean;
  onChange: () => void;
}

export class CodeEditor {
  private readonly view: EditorView;
  private readonly syntax = new Compartment();
  private language: EditorCode["language"];

  private readonly hasJsx: boolean | undefined;

  constructor({ parent, code, hasJsx, words, onChange }: Options) {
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
        autocompletion({ activateOnTyping: false }),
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
      EditorView.updateListener.of(({ docChanged }) => docChanged && onChange()),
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

  /** It is one step to undo. */
  replace({ text, language }: EditorCode): void {
    this.setLanguage(language);
    this.view.dispatch({
      changes: { from: 0, to: this.view.state.doc.length, insert: text },
      annotations: isolateHistory.of("full"),
    });
    this.mark([]);
    this.view.focus();
  }

  mark(marks: LineMark[], { scrolls = true } = {}): void {
    const { state } = this.view;
    const diagnostics = marks.map(({ line: number, column, severity, text, isCause }) => {
      const line = state.doc.line(Math.min(Math.max(number, 1), state.doc.lines));
      // A cause is about its whole line.
      if (isCause) {
        const from = line.to - line.text.trimStart().length;
        return { from, to: line.to, severity, message: text, renderMessage: () => withCode(text) };
      }
      const from = Math.min(line.from + column - 1, line.to);
      const to = state.wordAt(from)?.to ?? Math.min(from + 1, line.to);
      return { from, to, severity, message: text };
    });
    this.view.dispatch(setDiagnostics(state, diagnostics));
    if (scrolls && diagnostics[0]?.severity === "error") this.scrollTo(diagnostics[0].from);
  }

  /** Only the editor moves, and never the page around it. */
  private scrollTo(position: number): void {
    const { scrollDOM } = this.view;
    const { top } = this.view.lineBlockAt(position);
    if (top < scrollDOM.scrollTop || top > scrollDOM.scrollTop + scrollDOM.clientHeight - 30)
      scrollDOM.scrollTop = top - scrollDOM.clientHeight / 2;
  }
}
