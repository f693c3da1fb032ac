// How the editor looks and behaves for one file.
import { autocompletion, closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import { defaultKeymap, historyKeymap, indentWithTab } from "@codemirror/commands";
import { css } from "@codemirror/lang-css";
import { html } from "@codemirror/lang-html";
import { javascript } from "@codemirror/lang-javascript";
import { bracketMatching, indentOnInput, syntaxHighlighting } from "@codemirror/language";
import { lintGutter, lintKeymap } from "@codemirror/lint";
import { searchKeymap } from "@codemirror/search";
import { EditorState, type Extension } from "@codemirror/state";
import {
  EditorView,
  highlightActiveLineGutter,
  highlightSpecialChars,
  keymap,
  lineNumbers,
} from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";
import { DATA_FILE, HTML_FILE, PAGE_FILE, SOURCE_FILE, languageOf } from "../../analysis/source-file.ts";
import type { EditorWords } from "../protocol.ts";
import type { AskAbout } from "./assist.ts";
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

/** The page submits on Ctrl+Enter, so the editor must not add a line for it. */
const KEYS = [
  ...closeBracketsKeymap,
  ...defaultKeymap.filter(({ key }) => key !== "Mod-Enter"),
  ...searchKeymap,
  ...historyKeymap,
  ...lintKeymap,
  indentWithTab,
];

export function commonExtensions(words: EditorWords): Extension {
  return [
    [lineNumbers(), lintGutter(), highlightActiveLineGutter(), highlightSpecialChars()],
    [syntaxHighlighting(classHighlighter), THEME, EditorView.lineWrapping, EditorView.cspNonce.of(NONCE)],
    [indentOnInput(), bracketMatching(), closeBrackets(), keymap.of(KEYS)],
    EditorState.phrases.of(words.phrases),
    EditorView.contentAttributes.of({ "aria-label": words.label, "aria-describedby": "keys", tabindex: "0" }),
  ];
}

export function extensionsFor(name: string, askAbout: AskAbout | undefined): Extension {
  if (PAGE_FILE.test(name)) return [HTML_FILE.test(name) ? html() : css(), askAbout ? autocompletion() : []];
  if (!SOURCE_FILE.test(name)) return DATA_FILE.test(name) ? javascript() : [];
  const typescript = languageOf(name) === "typescript";
  return [
    javascript({ typescript, jsx: !typescript || /x$/i.test(name) }),
    askAbout ? typeHelp(askAbout) : [],
  ];
}
