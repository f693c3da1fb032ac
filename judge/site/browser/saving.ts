// Lets one script ask another to send what it has not sent yet.

const EVENT = "save-now";

/** `save` resolves to whether the site has it all. */
export function onSave(save: () => Promise<boolean>): void {
  document.addEventListener(EVENT, (event) => (event as CustomEvent<Promise<boolean>[]>).detail.push(save()));
}

export async function saveAll(): Promise<boolean> {
  const detail: Promise<boolean>[] = [];
  document.dispatchEvent(new CustomEvent(EVENT, { detail }));
  return (await Promise.all(detail)).every(Boolean);
}
