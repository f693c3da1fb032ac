// Tells the judge what was asked and where in the output, so that it can read that with or without prompts.
import fs from "node:fs";
import type { Notification, Prompt } from "../protocol.ts";
import { isLoadWork } from "./load-work.ts";

/** The first are told at once, since a loop that never ends gets no chance to tell them later. */
const TOLD_AT_ONCE = 200;
const BATCH_CHARACTERS = 10_000;
/** Keeps a message to the judge within its limit. */
const MAX_CHARACTERS = 1 << 22;

const { fstatSync } = fs;
let tell: (notification: Notification) => void;
let untold: Prompt[] = [];
let untoldCharacters = 0;
let asked = 0;

export function tellPromptsTo(listener: typeof tell): void {
  tell = listener;
}

export function hasPrompted(): boolean {
  return asked > 0;
}

function tellPrompts(): void {
  const prompts = untold;
  [untold, untoldCharacters] = [[], 0];
  if (prompts.length > 0) tell({ kind: "prompts", prompts });
}

/** Call this before a reply, and before the process ends. */
export function finishPrompts(): void {
  tellPrompts();
  asked = 0;
}

/** `print` is for a way of asking that may write the prompt itself. */
export function notePrompt(given: unknown, print?: () => void): void {
  const text = typeof given === "string" || typeof given === "number" ? String(given) : "";
  if (text === "" || isLoadWork()) return print?.();
  const start = fstatSync(1).size;
  print?.();
  untold.push([start, print ? fstatSync(1).size : start, text.slice(0, MAX_CHARACTERS)]);
  untoldCharacters += text.length;
  if (++asked <= TOLD_AT_ONCE || untoldCharacters > BATCH_CHARACTERS) tellPrompts();
}
