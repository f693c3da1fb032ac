// The child's side of `sandbox/network/`: what it lets through, and what a case can ask.
import type { HttpQuestion } from "../../value/environment.ts";
import type { NetworkLibrary } from "../page-protocol.ts";
import type { WorldSettings } from "../protocol.ts";
import { network, setReplies } from "./guards.ts";
import { HostPromise } from "./host.ts";
import { Missing } from "./thrown.ts";

/** For each context. Gives the names that its cases get. */
export function networkNames(world: WorldSettings | undefined): [string, () => NetworkLibrary["requests"]][] {
  const replies = world?.network ?? (world?.hasPage ? [] : undefined);
  setReplies(replies);
  return replies ? [["requests", () => network().requests]] : [];
}

export function askServer(
  question: HttpQuestion,
  exported: unknown[],
  show: (response: string) => void,
): Promise<unknown> {
  const ask = async (): Promise<unknown> => {
    const asked = await network().ask(question, exported);
    if (!asked) throw new Missing({ name: "", sort: "server", available: [] });
    show(asked.text);
    return asked.parts;
  };
  return HostPromise.resolve(ask());
}
