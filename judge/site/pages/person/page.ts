import { firstOfEach } from "../../../collections.ts";
import { COURSE_WORDS, statusText } from "../../../gradebook/words.ts";
import { type Content, Markup, markup } from "../../../report/html/markup.ts";
import { isTied } from "../../auth/school-accounts.ts";
import { at, personAt, workAt } from "../../http/addresses.ts";
import type { CourseContext } from "../../http/context.ts";
import type { SitePage } from "../../http/route.ts";
import { button, checkbox, form, hidden, input } from "../../layout/forms.ts";
import { peopleSubpage } from "../../layout/invitations.ts";
import { membershipFields } from "../../layout/membership-fields.ts";
import { box, extensionTags, helpText, link, points, table, tag } from "../../layout/parts.ts";
import { markIn } from "../../models/class-marks.ts";
import { titleOf } from "../../models/exercises.ts";
import { type PersonIdentifier, identifierKey, identifiersOn } from "../../models/identifiers.ts";
import type { Member } from "../../models/memberships.ts";
import { isTeacher } from "../../policies/people.ts";
import type { ExtensionRow, MarkRow, User } from "../../store/tables.ts";

interface Shown {
  member: Member;
  user: User;
  marks: Map<string, MarkRow>;
  extensions: ExtensionRow[];
  identifiers: PersonIdentifier[];
  mayManage: boolean;
}

function marksTable(context: CourseContext, { member, marks, extensions }: Shown): Markup {
  const {
    words: { people, exercises },
    course,
    language,
  } = context;
  const words = COURSE_WORDS[language];
  const rows = [...course.exercises, ...course.retired.filter(({ key }) => marks.has(key))].map(
    (exercise) => {
      const stored = marks.get(exercise.key);
      const mark = markIn(stored, exercise);
      const tone =
        mark.status === "correct"
          ? "good"
          : mark.status === "not submitted" || mark.status === "waiting"
            ? "soft"
            : "bad";
      const status =
        mark.status === "not submitted" && stored?.attempts ? people.noneCounts : statusText(mark, language);
      const name = [
        link(workAt(context, member.key, exercise), titleOf(exercise, language)),
        exercise.state !== "listed" && tag(exercises.states[exercise.state]),
        extensionTags(
          context,
          extensions.find((own) => own.exercise === exercise.key),
        ),
      ];
      return [
        name,
        markup`<span class="${tone}">${status}</span>`,
        stored?.attempts ?? 0,
        points(context, mark),
      ];
    },
  );
  return table([words.exercise, words.status, people.attempts, words.mark], rows, "attempts");
}

function accountBoxes(context: CourseContext, { user, identifiers }: Shown): Content {
  const { people, signIn, school } = context.words;
  const action = (name: string): string => at(context, `/staff/people/${user.key}${name}`);
  const [isOther, hasTie] = [user.key !== context.user.key, isTied(user, context.site.school)];
  const accessHelp = hasTie ? school.accessHelp : people.accessHelp;
  const shown = identifiersOn(user).map(identifierKey);
  const details = [
    input("name", signIn.name, { value: user.name }),
    input("id", signIn.id, { value: user.id }),
    input("email", people.email, { value: user.email ?? "", isOptional: true }),
    firstOfEach(identifiers, identifierKey)
      .filter((own) => !shown.includes(identifierKey(own)))
      .map((own) => checkbox(`wrong ${identifierKey(own)}`, people.forget(own.value))),
  ];
  return [
    !context.course.isArchived && [
      box(people.details, form(action(""), details, button(people.save))),
      box(
        people.merge,
        form(
          action("/merge"),
          [helpText(people.mergeHelp), input("other", people.otherId)],
          button(people.mergeButton),
        ),
      ),
    ],
    isOther && [
      box(
        hasTie ? school.access : people.access,
        form(action("/link"), helpText(accessHelp), button(people.replaceLink), { question: accessHelp }),
      ),
      box(
        people.remove,
        form(
          action("/remove"),
          [helpText(people.removeHelp), input("id", people.confirmId(user.id))],
          button(people.removeButton, "danger"),
        ),
      ),
    ],
  ];
}

export function personPage(context: CourseContext, shown: Shown): SitePage {
  const { people, school } = context.words;
  const { member, user, mayManage } = shown;
  const action = at(context, `/staff/people/${user.key}/membership`);
  const facts = [
    markup`<code>${user.id}</code>`,
    user.email,
    people.roles[member.role],
    member.groups.join(", "),
    user.joined === 1 && people.joined,
    isTied(user, context.site.school) && school.tied,
  ];
  const membership =
    !context.course.isArchived &&
    box(people.inCourse, [
      form(action, membershipFields(context, member), button(people.saveRole)),
      form(action, hidden("leave", "yes"), button(people.leave, "plain"), { question: people.leaveQuestion }),
    ]);
  return peopleSubpage(
    context,
    user.name,
    markup`
    <p class="facts">${facts.map((fact) => (fact ? markup`<span>${fact}</span>` : false))}</p>
    ${marksTable(context, shown)}
    ${isTeacher(context) && markup`<div class="boxes">${membership}${mayManage ? accountBoxes(context, shown) : box(people.details, helpText(people.notYours))}</div>`}`,
  );
}

interface MergeSide {
  user: User;
  attempts: number;
}

export function mergePage(context: CourseContext, into: MergeSide, from: MergeSide): SitePage {
  const { people, signIn } = context.words;
  const row = (fate: string, { user, attempts }: MergeSide): Content[] => [
    fate,
    [user.name, [user.id, user.email].map((text) => (text ? markup`<small>${text}</small>` : false))],
    attempts,
  ];
  return peopleSubpage(context, people.merge, [
    table([people.account, signIn.name, people.attempts], [row(people.stays, into), row(people.ends, from)]),
    markup`<div class="card">${form(at(context, `/staff/people/${into.user.key}/merge`), [hidden("other", from.user.id), hidden("confirmed", "yes"), markup`<p>${people.mergeEffect}</p>`], [button(people.mergeNow, "danger"), link(personAt(context, into.user.key), people.cancel, "button")])}</div>`,
  ]);
}
