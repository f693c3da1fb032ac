// Sends forms without leaving the page, so that a refusal or a cut network loses nothing that was typed.
import { errorNote } from "./dom.ts";
import { request } from "./requests.ts";
import { saveAll } from "./saving.ts";

function goTo(address: string): void {
  const target = new URL(address, location.href);
  const isHere = target.pathname === location.pathname && target.search === location.search;
  if (!isHere) return location.assign(target);
  history.replaceState(undefined, "", target);
  history.scrollRestoration = target.hash ? "manual" : "auto";
  location.reload();
}

/** A page with a secret on it gets no address, so neither a reload nor the history makes it again. */
function show(html: string): void {
  const page = new DOMParser().parseFromString(html, "text/html");
  const main = page.querySelector("main")!;
  document.querySelector("main")!.replaceWith(main);
  document.title = page.title;
  main.focus();
  scrollTo(0, 0);
}

async function send(
  form: HTMLFormElement,
  button: HTMLButtonElement | null,
  onDone: (address: string) => unknown,
): Promise<void> {
  // Ending an exam hands in what the site has, so it must have all of it.
  if (form.closest("#sitting") && !(await saveAll()))
    throw new Error(document.documentElement.dataset.offline);
  const data = new FormData(form);
  if (button?.name) data.set(button.name, button.value);
  const body = form.enctype === "multipart/form-data" ? data : new URLSearchParams(data as never);
  const response = await request(button?.getAttribute("formaction") ?? form.getAttribute("action")!, {
    method: "POST",
    body,
  });
  if (response.headers.get("content-type")?.includes("json")) await onDone((await response.json()).location);
  else show(await response.text());
}

/** Resolves to whether the site took it. `onDone` gets the address of the page that follows. */
export async function submitForm(
  form: HTMLFormElement,
  button: HTMLButtonElement | null,
  onDone: (address: string) => unknown = goTo,
): Promise<boolean> {
  const { question } = form.dataset;
  if (form.ariaBusy === "true" || (question && !confirm(question))) return false;
  form.querySelector(".note.error")?.remove();
  form.ariaBusy = "true";
  try {
    await send(form, button, onDone);
    return true;
  } catch (error) {
    const note = errorNote((error as Error).message);
    note.setAttribute("role", "alert");
    form.append(note);
    note.scrollIntoView({ block: "nearest" });
    return false;
  } finally {
    form.ariaBusy = null;
  }
}

export function takeOverForms(onChange: () => void): void {
  document.addEventListener("submit", async (event) => {
    const form = event.target as HTMLFormElement;
    if (form.getAttribute("method") !== "post") return;
    event.preventDefault();
    if (await submitForm(form, event.submitter as HTMLButtonElement | null)) onChange();
  });
}
