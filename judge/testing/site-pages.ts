import fs from "node:fs";
import type { BrowserContext, Page } from "playwright-core";
import { expect } from "vitest";
import { project } from "./folders.ts";
import { eventually } from "./site.ts";

/** Opens a tab that agrees to every question. `troubles` collects errors of scripts, and requests to other hosts. */
export async function tabAt(computer: BrowserContext, address: string) {
  const page = await computer.newPage();
  const troubles: string[] = [];
  page.on("dialog", (dialog) => void dialog.accept());
  page.on("pageerror", (error) => troubles.push(error.message));
  page.on(
    "console",
    (message) => message.text().includes("Content Security Policy") && troubles.push(message.text()),
  );
  page.on(
    "request",
    (request) =>
      !/^(data|blob):/.test(request.url()) &&
      new URL(request.url()).host !== new URL(address).host &&
      troubles.push(request.url()),
  );
  await page.goto(address);
  return Object.assign(page, { troubles });
}

export const textOf = (page: Page, selector = "main") => eventually(() => page.locator(selector).innerText());

export const codeIn = (page: Page) =>
  eventually(async () => (await page.locator(".cm-line").allTextContents()).join("\n"));

export async function writeCode(page: Page, code: string) {
  await page.locator(".cm-content").focus();
  await page.keyboard.press("Control+a");
  await page.keyboard.press("Backspace");
  await page.keyboard.insertText(code);
  await codeIn(page).toBe(code);
}

export const press = (page: Page, name: string | RegExp) =>
  page.getByRole("button", { name, exact: true }).click();
export const follow = (page: Page, name: string | RegExp) =>
  page.getByRole("link", { name, exact: true }).first().click();

/** Wide and light, and then narrow and dark. */
export async function expectAccessible(page: Page) {
  await page.waitForLoadState();
  await page.evaluate(fs.readFileSync(project.path("node_modules/axe-core/axe.min.js"), "utf8"));
  for (const [width, colorScheme] of [
    [360, "dark"],
    [1280, "light"],
  ] as const) {
    await page.setViewportSize({ width, height: 800 });
    await page.emulateMedia({ colorScheme, reducedMotion: "reduce" });
    const violations = () =>
      page.evaluate(
        "axe.run().then(({ violations }) => violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`))",
      );
    // axe throws if the page changes under it, as when a cause arrives.
    await expect.poll(violations, { message: page.url(), timeout: 30_000 }).toEqual([]);
    expect(await page.evaluate("document.documentElement.scrollWidth"), page.url()).toBeLessThanOrEqual(
      width,
    );
  }
}
