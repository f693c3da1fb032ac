import { randomBytes, scrypt, timingSafeEqual } from "node:crypto";
import { HttpError } from "../http-error.ts";

export const PASSWORD_LENGTH = { least: 8, most: 200 } as const;
/** One of OWASP's settings for scrypt. A hash names its own, so these can be raised later. */
const COST = [2 ** 14, 8, 5];

function derive(password: string, salt: string, [N, r, p]: number[]): Promise<Buffer> {
  return new Promise((resolve, reject) =>
    scrypt(password.normalize("NFKC"), salt, 32, { N, r, p }, (error, key) =>
      error ? reject(error) : resolve(key),
    ),
  );
}

export async function hashPassword(password: string): Promise<string> {
  const { least, most } = PASSWORD_LENGTH;
  if (password.length < least || password.length > most)
    throw new HttpError(400, (words) => words.unfitPassword(least, most));
  const salt = randomBytes(16).toString("hex");
  return ["scrypt", salt, (await derive(password, salt, COST)).toString("hex"), ...COST].join(":");
}

/** Takes as long without a hash, so that the time does not tell who has an account. */
export async function isPassword(password: string, hash: string | null | undefined): Promise<boolean> {
  const [, salt = "", key, ...cost] = hash?.split(":") ?? [];
  const derived = await derive(password, salt, key ? cost.map(Number) : COST);
  return key !== undefined && timingSafeEqual(derived, Buffer.from(key, "hex"));
}
