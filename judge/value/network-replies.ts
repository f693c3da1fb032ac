import type { NetworkReply } from "./environment.ts";

const queryOf = ({ searchParams }: URL): string => JSON.stringify([...searchParams].sort());

/** One with a query goes before one without, and a whole address before a path. */
export function replyTo(replies: NetworkReply[], method: string, url: URL): NetworkReply | undefined {
  const rankOf = ({ method: own, address }: NetworkReply): number => {
    const wanted = new URL(address, url);
    const fits = own === method && wanted.origin === url.origin && wanted.pathname === url.pathname;
    if (!fits || (wanted.search !== "" && queryOf(wanted) !== queryOf(url))) return 0;
    return 1 + (wanted.search ? 2 : 0) + (address.startsWith("/") ? 0 : 1);
  };
  const best = Math.max(1, ...replies.map(rankOf));
  return replies.find((own) => rankOf(own) === best);
}
