export function element<T extends HTMLElement = HTMLElement>(id: string): T {
  return document.getElementById(id) as T;
}

export function errorNote(text: string): HTMLElement {
  return made("p", "note error", text);
}

export function randomId(): string {
  return [...crypto.getRandomValues(new Uint32Array(3))].map((part) => part.toString(16)).join("");
}

export function pause(milliseconds: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}

/** A browser may forbid storage, or have no room left. */
export function withStorage<T>(use: (storage: Storage) => T): T | undefined {
  try {
    return use(localStorage);
  } catch {
    return undefined;
  }
}

export function made(tag: string, className: string, ...content: (Node | string)[]): HTMLElement {
  const own = Object.assign(document.createElement(tag), { className });
  own.append(...content);
  return own;
}
