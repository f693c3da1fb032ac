// The entry of the bundle with the network. It runs in Node's own realm, as the submission's server does.
import type { NetworkLibrary } from "../page-protocol.ts";
import { ask } from "./ask.ts";
import { fetchInside, requests, restart } from "./fetch.ts";
import { connect, listen, servers } from "./loopback.ts";
import { xhrFor } from "./xhr.ts";

export const network: NetworkLibrary = {
  ...{ requests, restart, xhrFor, connect, ask },
  listen: (server, values) => listen(server as never, values),
  fetch: fetchInside,
  hasServer: () => servers.size > 0,
};
