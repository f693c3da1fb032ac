// The `user` of a plain case. It is Testing Library's, but each of its events is a task of the browser's, as a real user's is.
import { userEvent } from "@testing-library/user-event";
import type { BrowserTab } from "../page-protocol.ts";
import { effectOf } from "./keys.ts";

type Methods = Record<string, (...values: unknown[]) => unknown>;

interface Setup {
  createConfig(options: object): object;
  createInstance(config: object): {
    api: Methods;
    instance: Methods & { system: { keyboard: Methods; pointer: Methods } };
  };
}

export function userOf(document: Document, asTask: BrowserTab["asTask"]): object {
  const {
    createConfig,
    createInstance,
  }: Setup = require("@testing-library/user-event/dist/cjs/setup/setup.js");
  // This prepares the document. The user that it gives does not show its keyboard and its pointer.
  void asTask(() => void userEvent.setup({ document }));
  const { api, instance } = createInstance(createConfig({ document }));
  let isInTask = false;
  const inTask = (work: () => unknown): Promise<unknown> =>
    asTask(() => {
      isInTask = true;
      try {
        return work();
      } finally {
        isInTask = false;
      }
    });
  const actions: [owner: Methods, names: string[]][] = [
    [api, Object.keys(api).filter((name) => name !== "setup")],
    [instance.system.keyboard, ["keydown", "keyup"]],
    [instance.system.pointer, ["press", "move", "release"]],
  ];
  for (const [owner, names] of actions)
    for (const name of names) {
      const act = owner[name]!.bind(owner);
      owner[name] = (...values) => inTask(() => act(...values));
    }
  const dispatch = instance.dispatchUIEvent!;
  const fire = (target: Element, type: string, given: { key?: string } = {}, ...rest: unknown[]): unknown => {
    const options = { view: document.defaultView, pointerType: "mouse", ...given };
    const effect = type === "keydown" && effectOf(given.key!, target);
    if (!effect) return dispatch(target, type, options, ...rest);
    // The last value keeps the library from doing what it would.
    return dispatch(target, type, options, true) && (effect(), true);
  };
  // Choosing an option and pasting fire events between two actions, and do not ask whether those were prevented.
  const fireInTask: typeof fire = (...values) =>
    isInTask ? fire(...values) : (void inTask(() => fire(...values)), true);
  Object.assign(instance, { dispatchUIEvent: fireInTask });
  return api;
}
