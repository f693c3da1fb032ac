import type { Duplex } from "node:stream";
import type { Value } from "../value/value.ts";
import { Channel, type Heard } from "./channel.ts";
import type { Request } from "./protocol.ts";

export type Event = Heard | { kind: "closed"; code: number | null };

/**
 * Pairs requests with the child's replies. Waking another process costs more than most cases do, so
 * the requests that will probably follow are sent along, and the child works ahead while all is quiet.
 */
export class Conversation {
  /** The child has gone on to the next request without being asked. */
  isAhead = false;
  exitedItself = false;
  private readonly channel: Channel;
  /** Sent, and not yet asked for. */
  private foreseen: Request<Value>[] = [];
  private readonly unread: Event[] = [];
  private listener: ((event: Event) => void) | undefined;

  constructor(
    socket: Duplex,
    private readonly kill: () => void,
  ) {
    this.channel = new Channel(socket, (heard) => this.hear(heard));
  }

  /** Makes sure that the child works on this request. `following` is read only if that takes a new message. */
  request(request: Request<Value>, following: Iterable<Request<Value>>): void {
    if (this.foreseen[0] === request) {
      this.foreseen.shift();
      if (!this.isAhead) this.channel.send([]);
    } else if (this.isAhead) this.distrust();
    else this.foreseen = this.channel.send([request], following).slice(1);
  }

  forgetForeseen(): void {
    this.foreseen = [];
  }

  /** Calls `listener` with the next event, at once if it is there already. */
  listen(listener: (event: Event) => void): void {
    this.listener = (event) => {
      this.listener = undefined;
      this.isAhead = "goesOn" in event && event.goesOn === true && this.foreseen.length > 0;
      listener(event);
    };
    const [next] = this.unread;
    // The end is the answer to all that is asked later too.
    if (next) this.listener(next.kind === "closed" ? next : this.unread.shift()!);
  }

  hear(event: Event): void {
    if (event.kind === "exiting") this.exitedItself = true;
    else if (event.kind === "closed") {
      this.unread.push(event);
      this.listener?.(event);
    } else if (this.listener) this.listener(event);
    else if (this.isAhead && this.unread.length < this.foreseen.length) this.unread.push(event);
    else this.distrust();
  }

  /** The child speaks or works out of turn, so the submission has taken it over. */
  private distrust(): void {
    if (this.unread.at(-1)?.kind !== "nonsense") this.unread.push({ kind: "nonsense" });
    this.kill();
  }
}
