import { readExercise } from "../../engine/exercise/read.ts";
import type { Grader } from "../../engine/grader.ts";
import { readBytes, readText } from "../../files/text.ts";
import { ANSWERS_FILE, questionFormsOf } from "../../plan/questions.ts";
import { writeYaml } from "../../plan/write-yaml.ts";
import { YamlFile } from "../../plan/yaml.ts";
import { type Remark, note } from "../remark.ts";
import { moduleFiles } from "./modules.ts";
import { NamedFiles } from "./named-files.ts";
import type { Contents } from "./out-folder.ts";
import { statementPages } from "./pages.ts";
import { starterAnswers } from "./questions.ts";
import { Secrets } from "../../engine/secrets/secrets.ts";
import { starterFiles } from "../../engine/secrets/starter.ts";
import { visiblePlan } from "./visible-plan.ts";
import { visibleWorkdir } from "./workdir.ts";

export const PLAN_FILE = "testplan.yaml";

/** What students get of one exercise, and what its teacher should know about that. */
export async function exerciseHandOut(
  location: string,
  grader: Grader,
): Promise<{ contents: Contents; notes: Remark[] }> {
  const exercise = await grader.list(readExercise(location));
  const { folder, planFile } = exercise.layout;
  const { root } = new YamlFile(planFile, readText(planFile));
  const secrets = new Secrets(exercise);
  const named = new NamedFiles(exercise, secrets);
  const visible = await visiblePlan(exercise, root, named, grader);
  const workdir = await visibleWorkdir(exercise, secrets, grader);
  const { origins, leftOut } = starterFiles(folder, secrets);
  const starter = { origins, notes: leftOut.map(({ file, text }) => note({ file }, text)) };
  const forms = questionFormsOf(exercise.plan);
  const statement = statementPages(folder, forms);

  const modules = moduleFiles(exercise);

  const contents: Contents = new Map(statement.pages);
  for (const [name, file] of [...starter.origins, ...named.origins]) contents.set(name, readBytes(file));
  for (const { path, content } of workdir.files) contents.set(`workdir/${path}`, content);
  for (const [name, content] of modules.contents) contents.set(name, content);
  const isDutch = statement.pages.has("description.nl.html") && statement.pages.size === 1;
  if (forms.length > 0) contents.set(ANSWERS_FILE, starterAnswers(forms, isDutch ? "nl" : "en"));
  if (visible.root) contents.set(PLAN_FILE, writeYaml(visible.root));
  const notes = [
    ...(visible.root
      ? []
      : [note({ file: planFile }, "no case can be shown, so this hand-out has no testplan")]),
    ...visible.notes,
    ...[...named.checks].map((file) =>
      note(
        { file },
        "this check is handed out as it is, since visible cases need it. Make sure that it gives nothing away",
      ),
    ),
    ...[...named.checkData].map((file) =>
      note({ file }, "this file is handed out for a Python check. Make sure that it gives nothing away"),
    ),
    ...named.leftOut.map((file) =>
      note(
        { file },
        "this file is left out, since neither the Python check beside it nor a visible case names it",
      ),
    ),
    ...[workdir, starter, statement, modules].flatMap((part) => part.notes),
  ];
  return { contents, notes };
}
