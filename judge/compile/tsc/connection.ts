import type { Readable, Writable } from "node:stream";
import type { APIMethodInfo } from "typescript/proto";

type Method = keyof APIMethodInfo;
export type Ask = <Name extends Method>(
  method: Name,
  params: APIMethodInfo[Name]["params"],
) => Promise<APIMethodInfo[Name]["result"]>;

const HEADER = /^Content-Length: (\d+)\r\n\r\n/;

/** tsc ends at half of a surrogate pair, which JSON writes as an escape of its own. */
function wellFormed(json: string): string {
  return json.replace(/\\(?:\\|ud[89a-f]..)/g, (escape) => (escape === "\\\\" ? escape : "\\ufffd"));
}

/** JSON-RPC to `tsc --api`. TypeScript's own client starts the process itself, so it cannot put limits around it. */
export class TscConnection {
  private readonly awaited = new Map<
    number,
    { resolve: (result: never) => void; reject: (error: Error) => void }
  >();
  private chunks: Buffer[] = [];
  private missingBytes = 0;
  private lastId = 0;
  private failure: Error | undefined;

  constructor(
    private readonly input: Writable,
    output: Readable,
  ) {
    // A process that dies breaks the line, and its exit says more than the error does.
    input.on("error", () => {});
    output.on("data", (chunk: Buffer) => this.receive(chunk));
  }

  readonly ask: Ask = (method, params) =>
    new Promise((resolve, reject) => {
      if (this.failure) return reject(this.failure);
      this.awaited.set(++this.lastId, { resolve, reject });
      const body = wellFormed(JSON.stringify({ jsonrpc: "2.0", id: this.lastId, method, params }));
      this.input.write(`Content-Length: ${Buffer.byteLength(body)}\r\n\r\n${body}`);
    });

  /** Rejects all that was asked, and all that will be. */
  fail(error: Error): void {
    this.failure ??= error;
    for (const { reject } of this.awaited.values()) reject(this.failure);
    this.awaited.clear();
  }

  private receive(chunk: Buffer): void {
    this.chunks.push(chunk);
    this.missingBytes -= chunk.length;
    while (this.missingBytes <= 0) {
      const bytes = Buffer.concat(this.chunks);
      const [header = "", length] = HEADER.exec(bytes.toString("latin1", 0, 40)) ?? [];
      const end = header ? header.length + Number(length) : bytes.length + 1;
      this.missingBytes = end - bytes.length;
      if (this.missingBytes > 0) return;
      this.chunks = [bytes.subarray(end)];
      const { id, result, error } = JSON.parse(bytes.toString("utf8", header.length, end));
      if (error) this.awaited.get(id)?.reject(new Error(error.message));
      else this.awaited.get(id)?.resolve(result as never);
      this.awaited.delete(id);
    }
  }
}
