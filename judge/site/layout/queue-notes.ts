import { type Content, markup } from "../../report/html/markup.ts";
import { at, workAt } from "../http/addresses.ts";
import type { CourseContext } from "../http/context.ts";
import type { Member } from "../models/memberships.ts";
import { queueStatusOf } from "../models/queue-status.ts";
import { button, form } from "./forms.ts";
import { link, moment } from "./parts.ts";

const MAX_LISTED = 20;

/** Says what has no verdict. `members` are those whom the reader may see. */
export async function queueNotes(context: CourseContext, members: Member[]): Promise<Content> {
  const {
    site,
    course,
    words: { exercises: words },
  } = context;
  const { waiting, oldest, faults } = await queueStatusOf(site, course.key);
  const items = faults.slice(0, MAX_LISTED).flatMap(({ id, user_key: user, exercise: key }) => {
    const [member, exercise] = [
      members.find((own) => own.key === user),
      course.exercises.find((own) => own.key === key),
    ];
    return member && exercise
      ? markup`<li>${link(workAt(context, user, exercise, { attempt: id }), `${member.label}: ${exercise.id}`)}</li>`
      : [];
  });
  return [
    waiting > 0 && markup`<p class="note">${words.waiting(waiting)} ${moment(context, oldest!, true)}</p>`,
    faults.length > 0 &&
      markup`<div class="card problem"><p class="kind bad">✗ ${words.faults(faults.length)}</p><ul>${items}</ul>${form(at(context, "/staff/retry"), false, button(words.retry))}</div>`,
  ];
}
