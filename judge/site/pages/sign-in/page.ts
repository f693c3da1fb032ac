import { type Content, Markup, markup } from "../../../report/html/markup.ts";
import { SchoolSignInError } from "../../auth/oidc/sign-in-error.ts";
import { PASSWORD_LENGTH } from "../../auth/passwords.ts";
import { isTied } from "../../auth/school-accounts.ts";
import { SCHOOL_SIGN_IN, at, courseParameter, withQuery } from "../../http/addresses.ts";
import type { RequestContext, UserContext } from "../../http/context.ts";
import { parameter } from "../../http/input.ts";
import type { SitePage } from "../../http/route.ts";
import { button, form, hidden, input } from "../../layout/forms.ts";
import { helpText, link, secret } from "../../layout/parts.ts";
import type { SiteCourse } from "../../models/courses.ts";
import { hasOpened } from "../../models/exercises.ts";
import { mayOpen } from "../../policies/exercises.ts";
import type { User } from "../../store/tables.ts";

function narrow(title: string, body: Content, section?: SitePage["section"]): SitePage {
  return { title, section, body: markup`<div class="narrow"><h1>${title}</h1>${body}</div>` };
}

const card = (content: Content): Markup => markup`<div class="card">${content}</div>`;
const here = ({ request }: RequestContext): string => request.url.split("?")[0]!;

function newPassword({ words: { signIn } }: RequestContext): Markup {
  const { least } = PASSWORD_LENGTH;
  return input("password", signIn.newPassword, {
    type: "password",
    autocomplete: "new-password",
    minLength: least,
    help: signIn.passwordHelp(least),
  });
}

/** A link and not a form, since the page's policy lets no form lead to another site. */
const schoolButton = (text: string, next: string): Markup =>
  markup`<p class="buttons">${link(withQuery(SCHOOL_SIGN_IN, { next }), text, "button primary")}</p>`;

export function signInPage(context: RequestContext, next: string): SitePage {
  const { signIn, school } = context.words;
  const fields = [
    hidden("next", next),
    input("id", signIn.id, { autocomplete: "username" }),
    input("password", signIn.password, { type: "password", autocomplete: "current-password" }),
  ];
  const passwordForm = form("/sign-in", fields, button(signIn.signIn, context.site.school ? "" : "primary"));
  const help = markup`<p class="soft">${signIn.noPassword}</p><p class="soft">${signIn.forgotten}</p>`;
  if (!context.site.school) return narrow(signIn.signIn, [card(passwordForm), help]);
  return narrow(signIn.signIn, [
    parameter(context, "done") === "signedOut" && markup`<p class="note warning">${school.stillSignedIn}</p>`,
    card([markup`<p>${school.signInHelp}</p>`, schoolButton(school.signIn, next)]),
    markup`<details class="card"><summary>${school.otherWay}</summary>${passwordForm}${help}</details>`,
  ]);
}

export function schoolRefusalPage(
  { words }: RequestContext,
  { reason, account }: SchoolSignInError,
  next: string,
): SitePage {
  const { title, advice } = words.school.refusals[reason];
  return narrow(title, [
    card([
      account && markup`<p>${words.school.youUsed} <b><bdi>${account}</bdi></b></p>`,
      markup`<p>${advice}</p>`,
      schoolButton(words.school.again, next),
    ]),
    markup`<p>${link(withQuery("/sign-in", { next }), words.school.back)}</p>`,
  ]);
}

export function confirmLinkPage(context: RequestContext, holder: User): SitePage {
  const { signIn } = context.words;
  const text = [
    markup`<p>${signIn.linkOf(holder.name, holder.id)}</p>`,
    context.user && markup`<p>${signIn.replaces(context.user.name)}</p>`,
  ];
  return narrow(
    signIn.signIn,
    card(form(here(context), text, button(signIn.continueAs(holder.name), "primary"))),
  );
}

export function joinPage(context: RequestContext, course: SiteCourse): SitePage {
  const {
    user,
    words: { signIn },
  } = context;
  if (user)
    return narrow(signIn.join(course.title), [
      card(form(here(context), hidden("as", user.key), button(signIn.joinAs(user.name), "primary"))),
      helpText(signIn.notYou),
    ]);
  const fields = [
    input("name", signIn.name, { autocomplete: "name" }),
    input("id", signIn.id, { autocomplete: "username", help: signIn.idHelp }),
    newPassword(context),
  ];
  return narrow(signIn.join(course.title), [
    card(form(here(context), fields, button(signIn.joinButton, "primary"))),
    markup`<p class="soft">${signIn.joinedBefore} ${link(withQuery("/sign-in", { next: here(context) }), signIn.signIn)}</p>`,
  ]);
}

export function accountPage(context: UserContext): SitePage {
  const {
    user,
    words: { signIn, account, school },
  } = context;
  const current =
    user.password !== null &&
    input("current", account.currentPassword, { type: "password", autocomplete: "current-password" });
  const password = isTied(user, context.site.school)
    ? markup`<p>${school.noPassword}</p>`
    : form(
        "/account/password",
        [
          markup`<p>${user.password ? account.changeHelp : account.chooseHelp}</p>`,
          current,
          newPassword(context),
        ],
        button(account.savePassword, "primary"),
      );
  const body = markup`
    <p>${account.youAre(user.name)} <code>${user.id}</code></p>
    <h2>${signIn.password}</h2>
    ${card(password)}
    <h2>${account.terminal}</h2>
    ${card(form(at(context, "/account/token"), markup`<p>${account.tokenHelp}</p>`, button(account.makeToken)))}`;
  return narrow(account.title, body, "account");
}

export function tokenPage(context: UserContext, token: string): SitePage {
  const { account } = context.words;
  const course = courseParameter(context);
  const first = context.course?.exercises.find((own) => mayOpen(own) && hasOpened(own));
  const command = `judge submit ${first?.id ?? "EXERCISE"} mine.ts --site ${context.site.address}${course ? ` --course ${course}` : ""}`;
  return narrow(
    account.terminal,
    card(
      markup`<p>${account.tokenShown}</p><p>${secret(context, `export JUDGE_TOKEN=${token}`)}</p><p>${secret(context, command)}</p>`,
    ),
    "account",
  );
}
