// Goes forwards and backwards through a trace by keyboard, on the terminal's second screen.
import { type Key, emitKeypressEvents } from "node:readline";
import { type TraceView, screenOf } from "../report/trace/text.ts";
import { print, terminalOf } from "./terminal.ts";

const MOVES: Record<string, number> = {
  right: 1,
  down: 1,
  space: 1,
  return: 1,
  n: 1,
  left: -1,
  up: -1,
  backspace: -1,
  b: -1,
  pagedown: 20,
  pageup: -20,
  end: Infinity,
  home: -Infinity,
};
const [ENTER_SCREEN, LEAVE_SCREEN, CLEAR] = ["\x1b[?1049h", "\x1b[?1049l", "\x1b[H\x1b[J"];
const USUAL_ROWS = 24;

export async function stepInTerminal(view: TraceView): Promise<void> {
  const { stdin, stdout } = process;
  let index = view.trace.start;
  const draw = (): void =>
    print(
      CLEAR +
        screenOf({ ...view, terminal: terminalOf(stdout) }, index, stdout.rows || USUAL_ROWS).join("\n"),
    );
  emitKeypressEvents(stdin);
  stdin.setRawMode(true);
  stdout.on("resize", draw);
  print(ENTER_SCREEN);
  draw();
  await new Promise<void>((resolve) => {
    stdin.on("end", resolve).on("keypress", (_, { name = "", ctrl }: Key) => {
      if (name === "q" || name === "escape" || (ctrl && (name === "c" || name === "d"))) return resolve();
      index = Math.max(0, Math.min(view.trace.steps.length - 1, index + (MOVES[name] ?? 0)));
      draw();
    });
  });
  stdout.off("resize", draw);
  stdin.setRawMode(false).pause();
  print(LEAVE_SCREEN);
}
