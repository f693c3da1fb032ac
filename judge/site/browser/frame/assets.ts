// The page's style sheets, images and data, found by the addresses that it uses for them.
import { pathOf } from "../../../value/environment.ts";
import type { FrameOrder } from "./messages.ts";

const TYPES: Record<string, string> = { css: "text/css", svg: "image/svg+xml", json: "application/json" };
const IN_STYLE = /(url\(\s*["']?|@import\s*["'])([^"')]+)/g;

export interface FoundAsset {
  path: string;
  content: Blob;
  text?: string;
}

export class Assets {
  private readonly all: FoundAsset[];
  private readonly addresses = new Map<FoundAsset, string>();

  constructor(private readonly order: FrameOrder) {
    const given = order.page.files.map(({ path, text }) => [path, text] as const);
    this.all = [...given, ...Object.entries(order.files)].map(([path, own]) => {
      const isText = typeof own === "string";
      const bytes = isText ? own : Uint8Array.from(atob(own.base64), (byte) => byte.charCodeAt(0));
      const type = TYPES[path.split(".").at(-1)!.toLowerCase()];
      return { path, content: new Blob([bytes], { type }), text: isText ? own : undefined };
    });
  }

  /** A path from the root means the project's root, which is where its first page lies. */
  find(address: string, from: string): FoundAsset | undefined {
    const path = pathOf(address, from)?.replace(/(?<=^|\/)$/, "index.html");
    const spellings = path === undefined ? [] : [path, this.order.page.start.replace(/[^/]*$/, "") + path];
    return spellings
      .map((own) => this.all.find((file) => file.path.toLowerCase() === own.toLowerCase()))
      .find(Boolean);
  }

  /** One that is not found stays as it is, and fails to load. */
  addressOf(address: string, from: string): string {
    const file = address.startsWith("#") ? undefined : this.find(address, from);
    if (!file) return address;
    if (!this.addresses.has(file)) {
      // A style sheet may import itself.
      this.addresses.set(file, "data:,");
      const { content, text, path } = file;
      const type = `${content.type};charset=utf-8`;
      const own = content.type === TYPES.css ? new Blob([this.inStyle(text ?? "", path)], { type }) : content;
      this.addresses.set(file, URL.createObjectURL(own));
    }
    return this.addresses.get(file)!;
  }

  inStyle(style: string, from: string): string {
    return style.replace(
      IN_STYLE,
      (_, before: string, address: string) => before + this.addressOf(address.trim(), from),
    );
  }
}
