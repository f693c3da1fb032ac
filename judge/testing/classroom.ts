import fs from "node:fs";
import type { Page } from "playwright-core";
import type { TestContext } from "vitest";
import { newComputer } from "./browser.ts";
import { COURSE, siteWith } from "./site.ts";
import { follow, tabAt } from "./site-pages.ts";

/** A site, with its teacher signed in in Chromium. */
export async function classroom(context: TestContext, files = COURSE) {
  const site = await siteWith(files);
  const staff = await site.person("staff", "--staff", "--name", "The Teacher");
  const page = await tabAt(await newComputer(context), staff.link);
  return { site, staff, page };
}

export const chooseSheet = (page: Page, text: string) =>
  page
    .locator("[name=sheet]")
    .setInputFiles({ name: "sheet.csv", mimeType: "text/csv", buffer: Buffer.from(text) });

export async function downloaded(page: Page, name: string) {
  const [download] = await Promise.all([page.waitForEvent("download"), follow(page, `Download ${name}`)]);
  return fs.readFileSync(await download.path(), "utf8");
}
