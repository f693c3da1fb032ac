// The form on a card names its attempts itself, so a comment goes to those whom its author saw there.
import { badField } from "../../http/input.ts";
import type { CardRecipient } from "../../models/card-comments.ts";

/** Room for the longest comment and for some 20,000 students. */
export const CARD_BODY_BYTES = 2_000_000;
const RECIPIENT = /^(\w{1,40})\.(\w{1,40})\.(\d{1,7})\.([\w-]{0,2000})$/;

export function recipientsText(recipients: CardRecipient[]): string {
  return recipients
    .map(({ submission, mistake, line, file }) =>
      [submission, mistake, line, Buffer.from(file).toString("base64url")].join("."),
    )
    .join(" ");
}

export function recipientsIn(text: string): CardRecipient[] {
  return text.split(" ").map((own) => {
    const [, submission, mistake = "", line, name = ""] = RECIPIENT.exec(own) ?? [];
    const file = Buffer.from(name, "base64url").toString();
    if (!submission || file.includes("\0") || Number(line) > 0 !== (file !== "")) throw badField("to");
    return { submission, mistake, file, line: Number(line) };
  });
}
