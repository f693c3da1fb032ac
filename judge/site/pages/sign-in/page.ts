import { type Content, type Markup, markup } from "../../../report/html/markup.ts";
import { PASSWORD_LENGTH } from "../../auth/passwords.ts";
import { isTied } from "../../auth/school-accounts.ts";
import { SCHOOL_SIGN_IN, at } from "../../http/addresses.ts";
import { parameter } from "../../http/input.ts";
import type { RequestContext, Page, CourseContext } from "../../http/route.ts";
import type { SchoolSignInError } from "../../auth/oidc/sign-in-error.ts";
import type { User } from "../../store/tables.ts";
import { button, form, hidden, input } from "../../layout/forms.ts";
import { link, secret } from "../../layout/parts.ts";

function narrow(title: string, body: Content, section?: Page["section"]): Page {
  return { title, section, body: markup`<div class="narrow"><h1>${title}</h1>${body}</div>` };
}

const card = (content: Content): Markup => markup`<div class="card">${content}</div>`;
const ownPath = ({ request }: RequestContext): string => request.url.split("?")[0]!;

function newPassword({ words: { entrance } }: RequestContext): Markup {
  const { least } = PASSWORD_LENGTH;
  return input("password", entrance.newPassword, {
    type: "password",
    autocomplete: "new-password",
    minLength: least,
    help: entrance.passwordHelp(least),
  });
}

/** A link and not a form, since the page's policy lets no form lead to another site. */
const schoolButton = (text: string, next: string): Markup =>
  markup`<p class="buttons">${link(at(SCHOOL_SIGN_IN, { next }), text, "button primary")}</p>`;

export function signInPage(call: RequestContext, next: string): Page {
  const { entrance, school } = call.words;
  const fields = [
    hidden("next", next),
    input("id", entrance.id, { autocomplete: "username" }),
    input("password", entrance.password, { type: "password", autocomplete: "current-password" }),
  ];
  const passwordForm = form("/sign-in", fields, button(entrance.signIn, call.site.school ? "" : "primary"));
  const help = markup`<p class="soft">${entrance.noPassword}</p><p class="soft">${entrance.forgotten}</p>`;
  if (!call.site.school) return narrow(entrance.signIn, [card(passwordForm), help]);
  return narrow(entrance.signIn, [
    parameter(call, "done") === "signedOut" && markup`<p class="note warning">${school.stillSignedIn}</p>`,
    card([markup`<p>${school.signInHelp}</p>`, schoolButton(school.signIn, next)]),
    markup`<details class="card"><summary>${school.otherWay}</summary>${passwordForm}${help}</details>`,
  ]);
}

export function schoolRefusalPage({ words }: RequestContext, { reason, account }: SchoolSignInError, next: string): Page {
  const { title, advice } = words.school.refusals[reason];
  return narrow(title, [
    card([
      account && markup`<p>${words.school.youUsed} <b><bdi>${account}</bdi></b></p>`,
      markup`<p>${advice}</p>`,
      schoolButton(words.school.again, next),
    ]),
    markup`<p>${link(at("/sign-in", { next }), words.school.back)}</p>`,
  ]);
}

export function confirmLinkPage(call: RequestContext, holder: User): Page {
  const { entrance } = call.words;
  const text = [
    markup`<p>${entrance.linkOf(holder.name, holder.id)}</p>`,
    call.user && markup`<p>${entrance.replaces(call.user.name)}</p>`,
  ];
  return narrow(
    entrance.signIn,
    card(form(ownPath(call), text, button(entrance.continueAs(holder.name), "primary"))),
  );
}

export function joinPage(call: RequestContext): Page {
  const { entrance } = call.words;
  const fields = [
    input("name", entrance.name, { autocomplete: "name" }),
    input("id", entrance.id, { autocomplete: "username", help: entrance.idHelp }),
    newPassword(call),
  ];
  return narrow(entrance.join(call.site.catalogue.course.title), [
    card(form(ownPath(call), fields, button(entrance.joinButton, "primary"))),
    markup`<p class="soft">${entrance.joinedBefore} <a href="/sign-in">${entrance.signIn}</a></p>`,
  ]);
}

export function accountPage(visit: CourseContext): Page {
  const {
    user,
    words: { entrance, account, school },
  } = visit;
  const current =
    user.password !== null &&
    input("current", account.currentPassword, { type: "password", autocomplete: "current-password" });
  const password = isTied(user, visit.site.school)
    ? markup`<p>${school.noPassword}</p>`
    : form(
        "/account/password",
        [
          markup`<p>${user.password ? account.changeHelp : account.chooseHelp}</p>`,
          current,
          newPassword(visit),
        ],
        button(account.savePassword, "primary"),
      );
  const body = markup`
    <p>${account.youAre(user.name)} <code>${user.id}</code></p>
    <h2>${entrance.password}</h2>
    ${card(password)}
    <h2>${account.terminal}</h2>
    ${card(form("/account/token", markup`<p>${account.tokenHelp}</p>`, button(account.makeToken)))}`;
  return narrow(account.title, body, "account");
}

export function tokenPage(visit: CourseContext, token: string): Page {
  const { account } = visit.words;
  const command = `judge submit ${visit.site.catalogue.opened[0]?.id ?? "EXERCISE"} mine.ts --site ${visit.site.address}`;
  return narrow(
    account.terminal,
    card(
      markup`<p>${account.tokenShown}</p><p>${secret(visit, `export JUDGE_TOKEN=${token}`)}</p><p>${secret(visit, command)}</p>`,
    ),
    "account",
  );
}
