import { InputError } from "../../../files/input-error.ts";
import { roleOf } from "../headings.ts";
import type { Column, SheetLayout } from "../layout.ts";
import type { Sheet } from "../sheet.ts";
import { loosely } from "../words.ts";
import { readBlackboard } from "./blackboard.ts";
import { readBrightspace } from "./brightspace.ts";
import { readCanvas } from "./canvas.ts";
import { readMoodle } from "./moodle.ts";
import { readPlain } from "./plain.ts";

const MAX_HEADING_LENGTH = 1000;

function columnsOf({ file, header }: Sheet): Column[] {
  return header.cells.map(({ text, line, column }, index) => {
    if (text.length > MAX_HEADING_LENGTH) {
      throw new InputError({ file, line, column }, "this heading is longer than 1,000 characters");
    }
    const heading = text.trim();
    const idsOf = (["canvas", "dodona"] as const).find((system) => loosely(heading) === `${system} id`);
    return { index, heading, title: heading, role: idsOf ? "id" : roleOf(heading), idsOf };
  });
}

/** Works out which system a gradebook comes from, and so what its rows and columns mean. */
export function recognise(sheet: Sheet): SheetLayout {
  const columns = columnsOf(sheet);
  const layout =
    readBrightspace(sheet, columns) ??
    readBlackboard(sheet, columns) ??
    readCanvas(sheet, columns) ??
    readMoodle(sheet, columns) ??
    readPlain(sheet, columns);
  const place = { file: sheet.file, line: sheet.header.line };
  if (layout.rows.length === 0) {
    throw new InputError(place, "the sheet has no students. It needs a row of headings, and a row for each");
  }
  if (!layout.columns.some(({ role }) => role)) {
    const reason =
      'no column says who a row is about. Give one the heading "Name", "ID", "Username" or "Email"';
    throw new InputError(place, reason);
  }
  return layout;
}
