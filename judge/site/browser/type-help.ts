// Completion, the type on hover and a function's parameters.
import { type CompletionContext, type CompletionResult, autocompletion } from "@codemirror/autocomplete";
import { syntaxTree } from "@codemirror/language";
import { type EditorState, type Extension, StateEffect, StateField } from "@codemirror/state";
import { EditorView, type Tooltip, hoverTooltip, keymap, showTooltip } from "@codemirror/view";
import type { SyntaxNode } from "@lezer/common";
import type { AssistAnswer } from "../protocol.ts";
import type { AskAbout } from "./assist.ts";
import { made } from "./dom.ts";
import { parametersIn } from "./signatures.ts";

const WORD = /[#\p{L}\d_$]*/u;
const NO_CODE = /Comment|^String$|^TemplateString$|^JSXText$|^RegExp$|^Number$|Definition$/;

function card(type: (Node | string)[], documentation?: string): HTMLElement {
  return made(
    "div",
    "type-help",
    made("code", "", ...type),
    ...(documentation ? [made("p", "", documentation)] : []),
  );
}

const typeCard = ({ types, documentation }: AssistAnswer): HTMLElement | null =>
  types?.[0] ? card([types[0]], documentation) : null;

async function complete(askAbout: AskAbout, context: CompletionContext): Promise<CompletionResult | null> {
  const { state, pos, explicit } = context;
  const word = state.sliceDoc(Math.max(0, pos - 100), pos).match(new RegExp(`${WORD.source}$`, "u"))![0];
  const from = pos - word.length;
  const isAfterDot = /(^|[^.])\.$/.test(state.sliceDoc(Math.max(0, from - 2), from));
  if (
    NO_CODE.test(syntaxTree(state).resolveInner(pos, -1).name) ||
    !(explicit || isAfterDot || word.length > 1)
  )
    return null;
  const text = state.doc.toString();
  const { completions = [] } = await askAbout("completions", text, pos);
  return {
    from,
    // The site gives those that start with the first letter.
    validFor: (typed) => typed.startsWith(word.slice(0, 1)) && typed.match(WORD)![0] === typed,
    options: completions.map(({ name, kind, rank }) => ({
      label: name,
      type: kind,
      boost: -rank,
      info: async () => typeCard(await askAbout("type", text.slice(0, from) + name + text.slice(pos), from)),
    })),
  };
}

/** The call that the cursor is in, unless it is in the body of a callback. */
function callAt(state: EditorState): { list: SyntaxNode; index: number } | undefined {
  const { head } = state.selection.main;
  let node: SyntaxNode | null = syntaxTree(state).resolveInner(head, -1);
  const isAround = (own: SyntaxNode): boolean =>
    own.name === "ArgList" && (head < own.to || own.lastChild?.name !== ")");
  for (; node && node.name !== "Block"; node = node.parent)
    if (isAround(node))
      return { list: node, index: node.getChildren(",").filter(({ to }) => to <= head).length };
  return undefined;
}

interface Hint {
  answer: AssistAnswer;
  /** Where the call's parenthesis is. Without it, the hint goes at the next move. */
  call?: number;
}

const setHint = StateEffect.define<Hint | null>();

function hintCard({ answer, call }: Hint, state: EditorState): HTMLElement {
  if (call === undefined) return typeCard(answer)!;
  const { index } = callAt(state)!;
  const all = answer.types!.map((text) => ({ text, parameters: parametersIn(text) }));
  const { text, parameters } = all.find((own) => own.parameters.length > index) ?? all[0]!;
  const last = parameters.at(-1);
  const [start, end] = parameters[index] ?? (last && text.startsWith("...", last[0]) ? last : [0, 0]);
  return card(
    [text.slice(0, start), made("b", "", text.slice(start, end)), text.slice(end)],
    answer.documentation,
  );
}

const hint: StateField<Hint | null> = StateField.define<Hint | null>({
  create: () => null,
  update(value, { effects, docChanged, selection, state, changes }) {
    for (const effect of effects) if (effect.is(setHint)) return effect.value;
    if (!value || (!docChanged && !selection)) return value;
    const call = value.call === undefined ? undefined : changes.mapPos(value.call, 1);
    return call !== undefined && callAt(state)?.list.from === call ? { ...value, call } : null;
  },
  provide: (field) =>
    showTooltip.compute([field], (state): Tooltip | null => {
      const value = state.field(field);
      const pos = value?.call ?? state.selection.main.head;
      return value && { pos, above: true, create: () => ({ dom: hintCard(value, state) }) };
    }),
});

async function showHint(view: EditorView, askAbout: AskAbout, isAskedFor: boolean): Promise<void> {
  const { state } = view;
  const word = isAskedFor && state.wordAt(state.selection.main.head);
  const list = word ? undefined : callAt(state)?.list;
  const callee = list?.prevSibling?.name === "TypeArgList" ? list.prevSibling.prevSibling : list?.prevSibling;
  if (!word && !callee) return;
  const answer = await askAbout(
    word ? "type" : "signatures",
    state.doc.toString(),
    word ? word.from : callee!.to - 1,
  );
  const isStill = list
    ? callAt(view.state)?.list.from === list.from
    : view.state.selection.eq(state.selection);
  if (!answer.types?.[0] || !isStill) return;
  view.dispatch({
    effects: [setHint.of({ answer, call: list?.from }), EditorView.announce.of(answer.types[0])],
  });
}

function hideHint(view: EditorView): false {
  if (view.state.field(hint)) view.dispatch({ effects: setHint.of(null) });
  return false;
}

export function typeHelp(askAbout: AskAbout): Extension {
  return [
    autocompletion({ override: [(context) => complete(askAbout, context)] }),
    hoverTooltip(async ({ state }, pos) => {
      const word = state.wordAt(pos);
      const dom = word && typeCard(await askAbout("type", state.doc.toString(), word.from));
      return dom && { pos: word.from, end: word.to, above: true, create: () => ({ dom }) };
    }),
    hint,
    EditorView.updateListener.of(({ view, state, transactions }) => {
      const { head } = state.selection.main;
      const isTyped = transactions.some((own) => own.isUserEvent("input.type"));
      if (isTyped && !state.field(hint) && /[(,]/.test(state.sliceDoc(head - 1, head)))
        void showHint(view, askAbout, false);
    }),
    EditorView.domEventHandlers({ blur: (_, view) => hideHint(view) }),
    keymap.of([
      { key: "Ctrl-Shift-Space", run: (view) => (void showHint(view, askAbout, true), true) },
      { key: "Escape", run: hideHint },
    ]),
  ];
}
