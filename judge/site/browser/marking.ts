// The marking screen: comments on lines, the rubric, and the way to the next student.
import morphdom from "morphdom";
import { element, randomId } from "./dom.ts";
import { submitForm } from "./forms.ts";
import { request } from "./requests.ts";
import { localiseTimes } from "./times.ts";

type Field = HTMLInputElement | HTMLTextAreaElement;

const box = document.getElementById("new-comment");
const commentForm = box?.querySelector("form");
const field = (name: string): Field => box!.querySelector(`[name="${name}"]`)!;
const storageKey = `comment ${document.documentElement.dataset.user} ${commentForm?.getAttribute("action")}`;
const KEPT = ["key", "file", "line", "text"];

const isChanged = (form: Element | null): boolean =>
  [...(form?.querySelectorAll<Field>("input:not([type=hidden], [type=checkbox]), textarea") ?? [])].some(
    (own) => own.value !== own.defaultValue,
  );

/** A comment that is being typed outlasts a reload. Its key stays, so that sending it again cannot double it. */
function keepComment(): void {
  if (field("text").value)
    sessionStorage.setItem(storageKey, JSON.stringify(KEPT.map((name) => field(name).value)));
  else sessionStorage.removeItem(storageKey);
}

function suggest(): void {
  const words = field("text").value.toLowerCase().split(/\s+/);
  let shown = 0;
  for (const own of box!.querySelectorAll<HTMLElement>("[data-reuse]"))
    own.hidden = !words.every((word) => own.dataset.reuse!.toLowerCase().includes(word)) || shown++ >= 5;
}

function startComment(values: string[] = []): void {
  for (const [index, name] of KEPT.entries())
    if (values[index] !== undefined || name !== "file") field(name).value = values[index] ?? "";
  field("key").value ||= randomId();
  suggest();
}

function commentOn(row: HTMLElement): void {
  field("file").value = row.closest<HTMLElement>("[data-file]")!.dataset.file!;
  field("line").value = row.firstElementChild!.textContent!;
  row.after(box!);
  field("text").focus();
  keepComment();
}

/** Shows what a form changed, and leaves the scroll position and all else that was typed. */
async function refresh(sent: HTMLFormElement, address: string): Promise<void> {
  if (sent === commentForm) {
    startComment();
    keepComment();
    field("text").blur();
  }
  const page = new DOMParser().parseFromString(await (await request(address)).text(), "text/html");
  const fresh = page.getElementById("marking")!;
  localiseTimes(fresh);
  const isElsewhere =
    box && sent !== commentForm && field("text").value
      ? box.previousElementSibling?.closest<HTMLElement>(".row")
      : undefined;
  if (box) element("comment-home").append(box);
  morphdom(element("marking"), fresh, {
    onBeforeElUpdated(old, next) {
      if (old instanceof HTMLDetailsElement) next.toggleAttribute("open", old.open);
      // The chosen tab of the feedback stays too.
      if (old.matches("input[type=radio], #new-comment [name]")) return false;
      return (
        !(old instanceof HTMLFormElement && old !== sent && old !== commentForm && isChanged(old)) &&
        !old.isEqualNode(next)
      );
    },
  });
  if (isElsewhere?.isConnected) isElsewhere.after(box!);
  if (box) suggest();
}

let isLeaving = false;

/** Nothing that was typed is left behind. */
async function goOn(link: HTMLElement | null, savesRubric: boolean): Promise<void> {
  if (!link || isLeaving) return;
  isLeaving = true;
  const rubric = document.querySelector<HTMLFormElement>("#rubric form");
  const unsent = [
    box && field("text").value.trim() ? commentForm : undefined,
    savesRubric || isChanged(rubric) ? rubric : undefined,
  ];
  for (const form of unsent)
    if (
      form &&
      !(await submitForm(form, null, async () => form === commentForm && (startComment(), keepComment())))
    )
      return void (isLeaving = false);
  location.assign(link.getAttribute("href")!);
}

function onKey(event: KeyboardEvent): void {
  const target = event.target as HTMLElement;
  const isTyping = target.matches("textarea, select, input:not([inputmode=decimal])");
  if (event.key === "Escape" && box?.contains(target)) target.blur();
  else if (event.key === "Enter" && (event.ctrlKey || event.metaKey) && box?.contains(target))
    commentForm!.requestSubmit();
  else if (event.ctrlKey || event.metaKey || event.altKey || isTyping) return;
  else if (event.key === "Enter" && target.matches("#rubric input")) {
    const fields = [...document.querySelectorAll<HTMLInputElement>("#rubric input[inputmode]")];
    const next = fields[fields.indexOf(target as HTMLInputElement) + 1];
    if (next) next.select();
    if (next) next.focus();
    else void goOn(document.getElementById("next-student"), true);
  } else if (event.key === "n") void goOn(document.getElementById("next-student"), false);
  else if (event.key === "p") void goOn(document.getElementById("previous-student"), false);
  else if (event.key === "c" && box) field("text").focus();
  else if (event.key === "r") document.querySelector<HTMLInputElement>("#rubric input[inputmode]")?.select();
  else return;
  event.preventDefault();
}

function onClick(event: MouseEvent): void {
  const target = event.target as HTMLElement;
  const row = target.closest<HTMLElement>(".source .row");
  // Dragging over code selects it, to copy.
  if (row && box && getSelection()!.isCollapsed) commentOn(row);
  if (target.dataset.reuse !== undefined) {
    field("text").value = target.dataset.reuse;
    field("text").focus();
    keepComment();
  }
  if (!target.matches("#next-student, #previous-student, #save-and-next") || event.ctrlKey || event.metaKey)
    return;
  event.preventDefault();
  void goOn(target.id === "save-and-next" ? element("next-student") : target, target.id === "save-and-next");
}

export function enableMarking(): void {
  if (!document.getElementById("marking")) return;
  if (box) {
    startComment(JSON.parse(sessionStorage.getItem(storageKey) ?? "[]"));
    box.addEventListener("input", () => (keepComment(), suggest()));
  }
  element("marking").addEventListener("submit", (event) => {
    event.preventDefault();
    event.stopPropagation();
    const form = event.target as HTMLFormElement;
    void submitForm(form, event.submitter as HTMLButtonElement | null, (address) => refresh(form, address));
  });
  element("marking").addEventListener("click", onClick);
  document.addEventListener("keydown", onKey);
  addEventListener(
    "beforeunload",
    (event) =>
      !isLeaving &&
      [...element("marking").querySelectorAll("form")].some((form) =>
        form === commentForm ? field("text").value : isChanged(form),
      ) &&
      event.preventDefault(),
  );
}
