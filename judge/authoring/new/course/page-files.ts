// A project's page is the student's to hand in, with its scripts and style sheets, since the tests may be about any of them.
import path from "node:path";
import { codeIn } from "../../../compile/page/html.ts";
import { readText } from "../../../files/text.ts";
import { isInside } from "../../../files/tree.ts";
import { moduleAt } from "../../../import/suites/specifiers.ts";
import type { CodeVersion } from "./code-version.ts";
import type { Repository } from "./repository.ts";

function completed(
  { files, isCalledSolution }: CodeVersion,
  tested: string,
  repository: Repository,
): CodeVersion {
  const beside = files[0] && path.join(files[0].source, "..", path.basename(tested));
  const page = beside && repository.mayRead(beside) ? beside : tested;
  const [home, name] = [path.dirname(page), path.basename(page)];
  const html = readText(page);
  const scripts = codeIn(html, name, name).scripts.flatMap((own) => moduleAt(path.join(home, own)) ?? []);
  const sheets = repository.files.filter(
    (file) => file.endsWith(".css") && isInside(home, file) && html.includes(path.basename(file)),
  );
  const more = [page, ...scripts, ...sheets]
    .filter(
      (source) =>
        repository.mayRead(source) &&
        !files.some((own) => path.basename(own.source) === path.basename(source)),
    )
    .map((source) => ({
      source,
      name: path.relative(home, source),
      text: readText(source),
      isBorrowed: false,
    }));
  const placed = files.map((file) =>
    isInside(home, file.source)
      ? { ...file, name: path.join(path.relative(home, path.dirname(file.source)), path.basename(file.name)) }
      : file,
  );
  return { files: [...placed, ...more], isCalledSolution };
}

export function withPage(versions: CodeVersion[], page: string, repository: Repository): CodeVersion[] {
  return (versions.length > 0 ? versions : [{ files: [], isCalledSolution: false }]).map((own) =>
    completed(own, page, repository),
  );
}
