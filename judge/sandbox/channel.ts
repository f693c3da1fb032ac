import type { Duplex } from "node:stream";
import { MEGABYTE } from "../files/text.ts";
import type { Value } from "../value/value.ts";
import { toWire } from "../value/wire.ts";
import type { Notification, Reply, Request } from "./protocol.ts";
import { readReply } from "./replies.ts";

const MAX_REPLY_BYTES = 48 * MEGABYTE;
const FULL_MESSAGE = 50_000;
const NEWLINE = 10;

export type ChildMessage = Reply<Value> | Notification | { kind: "nonsense" };

function encode(request: Request<Value>): string {
  const withWire = (key: string, value: unknown): unknown =>
    key === "literal" ? toWire(value as Value) : value;
  return JSON.stringify(request, request.kind === "step" ? withWire : undefined);
}

/** The judge's end of the line to a child. It holds no more than one bounded reply. */
export class Channel {
  /** The start of a line whose end has not come yet. */
  private unfinished: Buffer[] = [];
  private bytes = 0;

  constructor(
    private readonly socket: Duplex,
    private readonly hear: (heard: ChildMessage) => void,
  ) {
    // A child that dies breaks the line, and its exit says more than the error does.
    socket.on("error", () => {}).on("data", (chunk: Buffer) => this.receive(chunk));
  }

  /** Sends `requests`, and as many of `more` as fit in one write. Gives how many went. */
  send(requests: Request<Value>[], more: Iterable<Request<Value>> = []): number {
    let sent = requests.length;
    let text = requests.map(encode).join();
    for (const request of text.length < FULL_MESSAGE ? more : []) {
      sent++;
      text += `,${encode(request)}`;
      if (text.length >= FULL_MESSAGE) break;
    }
    this.socket.write(`[${text}]\n`);
    return sent;
  }

  private receive(chunk: Buffer): void {
    for (let start = 0; start < chunk.length && !this.socket.destroyed;) {
      const end = chunk.indexOf(NEWLINE, start);
      this.bytes += end < 0 ? chunk.length - start : end - start;
      if (this.bytes > MAX_REPLY_BYTES) return this.hangUp({ kind: "value-too-large" });
      if (end < 0) {
        this.unfinished.push(chunk.subarray(start));
        return;
      }
      const line =
        this.unfinished.length === 0
          ? chunk.toString("utf8", start, end)
          : Buffer.concat([...this.unfinished.splice(0), chunk.subarray(start, end)]).toString();
      this.bytes = 0;
      start = end + 1;
      const reply = readReply(line);
      if (reply) this.hear(reply);
      else this.hangUp({ kind: "nonsense" });
    }
  }

  private hangUp(reason: ChildMessage): void {
    this.unfinished = [];
    this.socket.destroy();
    this.hear(reason);
  }
}
