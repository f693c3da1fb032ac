import type { FastifyRequest } from "fastify";
import { digestOf } from "../../engine/exercise/fingerprint.ts";

const MAX_KEPT = 10_000;
const KEPT_MILLISECONDS = 3_600_000;

/** A hand-in that the site failed to store keeps its time, if the same is sent again. */
export class Arrivals {
  private readonly times = new Map<string, number>();

  timeOf(request: FastifyRequest): number {
    const first = this.times.size > 0 ? this.times.get(digestOfRequest(request)) : undefined;
    return first !== undefined && Date.now() - first < KEPT_MILLISECONDS ? first : Date.now();
  }

  keep(request: FastifyRequest, time: number): void {
    this.times.set(digestOfRequest(request), time);
    for (const [digest, own] of this.times) {
      if (this.times.size <= MAX_KEPT && Date.now() - own < KEPT_MILLISECONDS) break;
      this.times.delete(digest);
    }
  }
}

function digestOfRequest({ url, headers: { authorization, cookie }, body }: FastifyRequest): string {
  return digestOf(JSON.stringify([url, authorization, cookie, body]));
}
