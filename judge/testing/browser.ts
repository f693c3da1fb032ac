import { pathToFileURL } from "node:url";
import { execa } from "execa";
import { type Browser, type BrowserContextOptions, type Page, chromium } from "playwright-core";
import type { TestContext } from "vitest";
import { onFileEnd } from "./file-end.ts";
import { needTool } from "./tools.ts";

/** Starting Chromium takes seconds, so the tests of one file share it. */
let browser: Promise<Browser> | undefined;

function launch(executablePath: string) {
  const launching = chromium.launch({ executablePath });
  onFileEnd(async () => {
    browser = undefined;
    await (await launching).close();
  });
  return launching;
}

/** A browser profile of its own, as on a computer that nobody has used. */
export async function newComputer(test: TestContext, options: BrowserContextOptions = {}) {
  browser ??= launch(needTool("chromium", test));
  const computer = await (await browser).newContext(options);
  computer.setDefaultTimeout(60_000);
  test.onTestFinished(() => computer.close());
  return computer;
}

/** Opens a file in Chromium, offline. `requests` lists all that the page asked for. */
export async function openPage(file: string, test: TestContext, options: BrowserContextOptions = {}) {
  const page = await (await newComputer(test, { offline: true, ...options })).newPage();
  const requests: string[] = [];
  page.on("request", (request) => requests.push(request.url()));
  await page.goto(pathToFileURL(file).href);
  return { page, requests };
}

/** The text of the page when it is printed to PDF, with all white space as single spaces. */
export async function printedText(page: Page, test: TestContext) {
  const pdftotext = needTool("pdftotext", test);
  const { stdout } = await execa(pdftotext, ["-layout", "-", "-"], {
    input: await page.pdf({ format: "A4" }),
  });
  return stdout.replace(/\s+/g, " ");
}
