// Answers the buttons that step through a case or a call.
import type { EditorFiles } from "../../editor-files.ts";
import type { TraceAnswer } from "../../stepping-protocol.ts";
import { element } from "../dom.ts";
import { ask } from "../requests.ts";
import { StepperDialog } from "./dialog.ts";

const WAIT_SECONDS = 25;

async function record(address: string, body: object): Promise<TraceAnswer> {
  const { id } = await ask<{ id: string }>(address, body);
  for (;;) {
    const answer = await ask<TraceAnswer>(`/traces/${id}?wait=${WAIT_SECONDS}`);
    if (answer.trace || answer.refusal) return answer;
  }
}

/** `files` gives those in the editor. A case runs with the files of its attempt instead. */
export function enableStepping(exercise: string, files: () => EditorFiles): void {
  const ofCall = (button: HTMLButtonElement): Promise<TraceAnswer> => {
    const fields = new FormData(button.form!);
    return record("/traces", {
      exercise,
      files: files(),
      call: fields.get("call"),
      stdin: fields.get("stdin"),
    });
  };
  element("workbench").addEventListener("click", ({ target }) => {
    const button = (target as HTMLElement).closest<HTMLButtonElement>("[data-step-case], [data-step-call]");
    if (!button) return;
    const { stepAttempt, stepCase } = button.dataset;
    void new StepperDialog(button).show(
      stepCase ? record(`/attempts/${stepAttempt}/traces`, { case: Number(stepCase) }) : ofCall(button),
    );
  });
}
