// The cards of common mistakes, each with what was sent from it and a form to send more.
import { setImmediate as nextTurn } from "node:timers/promises";
import { groupsOf } from "../../../collections.ts";
import { overviewContext } from "../../../gradebook/overview/context.ts";
import { groupCard, groupCards, shownGroups } from "../../../gradebook/overview/group-cards.ts";
import type { Group, LinkedStudent } from "../../../gradebook/overview/groups.ts";
import { type Content, type Markup, markup } from "../../../report/html/markup.ts";
import { at } from "../../http/addresses.ts";
import type { CourseContext } from "../../http/context.ts";
import { parameter } from "../../http/input.ts";
import { button, form, hidden, textArea } from "../../layout/forms.ts";
import { moment } from "../../layout/parts.ts";
import type { Delivery } from "../../models/card-comments.ts";
import { commentsWithIds } from "../../models/comments.ts";
import type { SiteExercise } from "../../models/exercises.ts";
import { holdsComments } from "../../policies/release.ts";
import { recipientsText } from "./recipients.ts";

const MOST_SENDINGS = 100;

/** The class as the page shows it: each student's attempt, and what they were sent. */
export class ShownClass {
  readonly attempts: Map<LinkedStudent, { user: string; submission: string }> = new Map();
  private readonly sendings = new Map<string, { comment: string; users: string[] }>();
  private readonly sendingsByMistake = new Map<string, Set<string>>();

  add({ id, sending, mistake, user_key: user }: Delivery): void {
    const { sendings, sendingsByMistake } = this;
    if (!sendings.has(sending)) sendings.set(sending, { comment: id, users: [] });
    sendings.get(sending)!.users.push(user);
    sendingsByMistake.set(mistake, (sendingsByMistake.get(mistake) ?? new Set()).add(sending));
  }

  /** For each sending about a mistake on this card: the id of one of its comments, and all who got it. */
  sendingsOn({ members }: Group): Map<string, string[]> {
    const mistakes = new Set(members.map(({ mistake }) => mistake));
    const ids = new Set([...mistakes].flatMap((own) => [...(this.sendingsByMistake.get(own) ?? [])]));
    const sendings = [...ids].slice(0, MOST_SENDINGS).map((id) => this.sendings.get(id)!);
    return new Map(sendings.map(({ comment, users }) => [comment, users]));
  }
}

async function sentNotes(context: CourseContext, group: Group, shown: ShownClass): Promise<Content> {
  const { cards, attempts } = context.words;
  const sendings = shown.sendingsOn(group);
  if (sendings.size === 0) return false;
  const comments = await commentsWithIds(context.site.database, [...sendings.keys()]);
  return groupsOf(comments, ({ author, text }) => `${author} ${text}`).map((same) => {
    const { name, written_at: time, text } = same.at(-1)!;
    const reached = new Set(same.flatMap(({ id }) => sendings.get(id)!));
    const missed = group.members.filter(({ student }) => !reached.has(shown.attempts.get(student)!.user));
    return markup`
      <div class="note remark">
        <p class="by"><b>${name ?? attempts.teacher}</b> ${moment(context, time)}</p>
        <p>${text}</p>
        <p class="by">${cards.sentTo(reached.size)}${missed.length > 0 && ` ${cards.notSentTo(missed.length)}`}</p>
      </div>`;
  });
}

function commentForm(
  context: CourseContext,
  exercise: SiteExercise,
  group: Group,
  shown: ShownClass,
): Markup {
  const { cards } = context.words;
  const { id, members } = group;
  const recipients = members.map(({ student, mistake, cause }) => ({
    submission: shown.attempts.get(student)!.submission,
    mistake,
    file: cause?.file ?? "",
    line: cause?.line ?? 0,
  }));
  const help = [cards.whereItGoes, holdsComments(exercise) && ` ${cards.held}`];
  const action = at(context, "/staff/card-comments", {
    exercise: exercise.id,
    group: parameter(context, "group"),
  });
  return markup`
    <details class="card-comment screen-only">
      <summary>${cards.comment(members.length)}</summary>
      ${form(
        action,
        [
          hidden("card", id),
          hidden("to", recipientsText(recipients)),
          textArea("text", cards.text, { help }),
        ],
        button(cards.send(members.length), "primary"),
      )}
    </details>`;
}

export async function mistakeCards(
  context: CourseContext,
  exercise: SiteExercise,
  groups: Group[],
  shown: ShownClass,
): Promise<Content> {
  const setting = overviewContext(context.language, {});
  const cards = new Map<Group, Markup>();
  for (const group of shownGroups(groups)) {
    // A card may name the whole class.
    await nextTurn();
    const ending = [
      await sentNotes(context, group, shown),
      !context.course.isArchived && commentForm(context, exercise, group, shown),
    ];
    cards.set(group, groupCard(group, setting, ending));
  }
  return groupCards(groups, setting, (group) => cards.get(group));
}
