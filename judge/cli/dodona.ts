import { text } from "node:stream/consumers";
import { answerDodona } from "../platforms/dodona.ts";
import { EXIT } from "./exit.ts";
import { print } from "./terminal.ts";

export async function dodonaCommand(): Promise<number> {
  print(await answerDodona(await text(process.stdin)));
  return EXIT.ok;
}
