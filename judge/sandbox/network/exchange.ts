import type { Server } from "node:net";
import { connectTo } from "./loopback.ts";

export interface Sent {
  method: string;
  path: string;
  headers: [string, string][];
  body?: Uint8Array | string;
}

export interface HttpReply {
  status: number;
  statusText: string;
  headers: [string, string][];
  body: Buffer;
}

/** One request to a server in this process, through Node's own HTTP on both sides. */
export function exchange(
  server: Server,
  port: number,
  { method, path, headers, body }: Sent,
): Promise<HttpReply> {
  const http: typeof import("node:http") = require("node:http");
  return new Promise((resolve, reject) => {
    const length = body === undefined ? {} : { "content-length": Buffer.byteLength(body) };
    const options = {
      method,
      path,
      host: "localhost",
      port,
      headers: { ...length, ...Object.fromEntries(headers) },
    };
    const request = http.request(
      { ...options, createConnection: () => connectTo(server, port) },
      (response) => {
        const chunks: Buffer[] = [];
        const { statusCode, statusMessage, headersDistinct } = response;
        const all = Object.entries(headersDistinct).flatMap(([name, values]) =>
          values!.map((value): [string, string] => [name, value]),
        );
        response.on("data", (chunk: Buffer) => chunks.push(chunk)).on("error", reject);
        response.on("end", () =>
          resolve({
            status: statusCode!,
            statusText: statusMessage ?? "",
            headers: all,
            body: Buffer.concat(chunks),
          }),
        );
      },
    );
    request.on("error", reject).end(body);
  });
}
