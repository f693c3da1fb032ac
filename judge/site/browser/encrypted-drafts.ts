// Drafts that the site does not have yet. They are encrypted, since the next student may use the same browser.
// The browser's own cryptography is missing on plain HTTP, and too slow to start for a tab that is closing.
import { xchacha20poly1305 } from "@noble/ciphers/chacha.js";
import { bytesToHex, hexToBytes, managedNonce } from "@noble/ciphers/utils.js";
import type { DraftContent } from "../editor-files.ts";
import { withStorage } from "./dom.ts";

export interface BrowserDraft extends DraftContent {
  id: string;
  edit: number;
  /** By this computer's clock. */
  typedAt: number;
}

export class EncryptedDrafts {
  constructor(
    private readonly prefix: string,
    private readonly key: string,
  ) {}

  /** False if the browser would not keep it. */
  put(draft: BrowserDraft): boolean {
    const locked = bytesToHex(this.cipher().encrypt(new TextEncoder().encode(JSON.stringify(draft))));
    const isKept = withStorage((storage) => {
      storage.setItem(this.prefix + draft.id, locked);
      return true;
    });
    return isKept ?? false;
  }

  /** Leaves a later edit of the same draft in place. */
  remove({ id, edit }: BrowserDraft): void {
    if ((this.read(this.prefix + id)?.edit ?? 0) <= edit)
      withStorage((storage) => storage.removeItem(this.prefix + id));
  }

  all(): BrowserDraft[] {
    const names = withStorage((storage) => Object.keys(storage)) ?? [];
    return names.filter((name) => name.startsWith(this.prefix)).flatMap((name) => this.read(name) ?? []);
  }

  private read(name: string): BrowserDraft | undefined {
    return withStorage((storage) =>
      JSON.parse(new TextDecoder().decode(this.cipher().decrypt(hexToBytes(storage.getItem(name)!)))),
    );
  }

  private cipher(): {
    encrypt: (bytes: Uint8Array) => Uint8Array;
    decrypt: (bytes: Uint8Array) => Uint8Array;
  } {
    return managedNonce(xchacha20poly1305)(hexToBytes(this.key));
  }
}
