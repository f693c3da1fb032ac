// Pages such as Jasmine's SpecRunner.html, whose script tags say which files the tests are about.
import fs from "node:fs";
import path from "node:path";
import { stemOf } from "../../../import/suites/recognise.ts";
import type { Repository } from "./repository.ts";

const SCRIPT = /<script\b[^>]*?\bsrc\s*=\s*["']?([^"'\s>?#]+)/gi;
const TOOL = /^(mocha|chai|sinon|jasmine|boot\d*$|testem|expect$)|\.min$/i;

export interface RunnerPage {
  framework: "mocha" | "jasmine";
  /** The course's own, in their order. */
  scripts: string[];
}

export function runnerPages(repository: Repository): RunnerPage[] {
  return repository.files
    .filter((file) => /\.html?$/i.test(file))
    .flatMap((page) => {
      const html = fs.readFileSync(page, "utf8").replace(/<!--[^]*?(-->|$)/g, "");
      const sources = [...html.matchAll(SCRIPT)].map(([, source]) => source!);
      const framework = (["jasmine", "mocha"] as const).find((name) =>
        sources.some((source) => source.toLowerCase().includes(name)),
      );
      if (!framework) return [];
      const files = sources.map((source) => path.join(page, "..", source));
      return { framework, scripts: files.filter((file) => repository.mayRead(file) && !isTestTool(file)) };
    });
}

/** A copy of a framework, which many courses keep beside their tests. */
export const isTestTool = (file: string): boolean =>
  file.includes("/node_modules/") ||
  (TOOL.test(stemOf(file)) && (fs.statSync(file).size > 20_000 || /\/(lib|jasmine-[\d.]+)\//.test(file)));
