// Pages such as Jasmine's SpecRunner.html, whose script tags say which files the tests are about.
import fs from "node:fs";
import path from "node:path";
import { stemOf } from "../../../import/suites/recognise.ts";
import type { Repository } from "./repository.ts";

const SCRIPT = /<script\b[^>]*?\bsrc\s*=\s*["']?([^"'\s>?#]+)/gi;
const TOOL = /^(mocha|chai|sinon|jasmine|boot\d*$|testem|expect$)|\.min$/i;

/** For each page that loads a test framework, the course's own scripts in their order. */
export function runnerPages(repository: Repository): string[][] {
  return repository.files
    .filter((file) => /\.html?$/i.test(file))
    .flatMap((page) => {
      const html = fs.readFileSync(page, "utf8").replace(/<!--[^]*?(-->|$)/g, "");
      const sources = [...html.matchAll(SCRIPT)].map(([, source]) => source!);
      if (!sources.some((source) => /mocha|jasmine/i.test(source))) return [];
      const files = sources.map((source) => path.join(page, "..", source));
      return [files.filter((file) => repository.mayRead(file) && !isTestTool(file))];
    });
}

/** A copy of a framework, which many courses keep beside their tests. */
export const isTestTool = (file: string): boolean =>
  file.includes("/node_modules/") ||
  (TOOL.test(stemOf(file)) && (fs.statSync(file).size > 20_000 || /\/(lib|jasmine-[\d.]+)\//.test(file)));
