import { pathToFileURL } from "node:url";
import { type BrowserContextOptions, chromium } from "playwright-core";
import type { TestContext } from "vitest";
import { needTool } from "./tools.ts";

/** Opens a file in Chromium, offline. `requests` lists all that the page asked for. */
export async function openPage(file: string, test: TestContext, options: BrowserContextOptions = {}) {
  const browser = await chromium.launch({ executablePath: needTool("chromium", test) });
  test.onTestFinished(() => browser.close());
  const page = await browser.newPage({ offline: true, ...options });
  const requests: string[] = [];
  page.on("request", (request) => requests.push(request.url()));
  await page.goto(pathToFileURL(file).href);
  return { page, requests };
}
