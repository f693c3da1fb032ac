import type { Duplex } from "node:stream";
import type { Value } from "../value/value.ts";
import { Channel, type ChildMessage } from "./channel.ts";
import type { Notification, Request } from "./protocol.ts";

export type Event = Exclude<ChildMessage, Notification> | { kind: "closed"; code: number | null };

/**
 * Pairs requests with the child's replies. Waking another process costs more than most cases do, so
 * the requests that will probably follow are sent along, and the child works ahead while all is quiet.
 */
export class Conversation {
  /** The child has gone on to the next request without being asked. */
  isAhead = false;
  /** How many requests the child holds that have not been asked for yet. */
  held = 0;
  private readonly channel: Channel;
  private readonly unread: Event[] = [];
  private listener: ((event: Event) => void) | undefined;

  constructor(
    socket: Duplex,
    private readonly owner: { kill: () => void; hearNotification: (notification: Notification) => void },
  ) {
    this.channel = new Channel(socket, (heard) => this.hear(heard));
  }

  /** Sends a request, and as many of `following` as fit in the message. They replace those that the child holds. */
  request(request: Request<Value>, following: Iterable<Request<Value>>): void {
    if (this.isAhead) this.distrust();
    else this.held = this.channel.send([request], following) - 1;
  }

  /** Makes sure that the child works on the first request that it holds. */
  proceed(): void {
    this.held--;
    if (!this.isAhead) this.channel.send([]);
  }

  /** Calls `listener` with the next event, at once if it is there already. */
  listen(listener: (event: Event) => void): void {
    this.listener = (event) => {
      this.listener = undefined;
      this.isAhead = event.kind === "returned" && event.goesOn === true && this.held > 0;
      listener(event);
    };
    const [next] = this.unread;
    // The end is the answer to all that is asked later too.
    if (next) this.listener(next.kind === "closed" ? next : this.unread.shift()!);
  }

  hear(event: Event | Notification): void {
    if (
      event.kind === "exiting" ||
      event.kind === "recorded" ||
      event.kind === "pulse" ||
      event.kind === "load-output" ||
      event.kind === "prompts"
    )
      this.owner.hearNotification(event);
    else if (event.kind === "closed") {
      this.unread.push(event);
      this.listener?.(event);
    } else if (this.listener) this.listener(event);
    else if (this.isAhead && this.unread.length < this.held) this.unread.push(event);
    else this.distrust();
  }

  /** The child speaks or works out of turn, so the submission has taken it over. */
  private distrust(): void {
    if (this.unread.at(-1)?.kind !== "nonsense") this.unread.push({ kind: "nonsense" });
    this.owner.kill();
  }
}
