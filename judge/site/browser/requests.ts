const { user = "", offline = "" } = document.documentElement.dataset;

const REACHED = "site-reached";

/** `status` is 0 when the site itself gave no answer. */
export class Failure extends Error {
  constructor(
    readonly status: number,
    message: string,
  ) {
    super(message);
  }
}

/** It names the user whose page this is, so that the site can tell when someone else has signed in since. */
export async function request(address: string, options: RequestInit = {}): Promise<Response> {
  const response = await fetch(address, {
    ...options,
    headers: { ...options.headers, "x-user": user },
  }).catch(() => undefined);
  if (response?.ok) return (document.dispatchEvent(new Event(REACHED)), response);
  const reason: string | undefined = (await response?.json().catch(() => undefined))?.error;
  throw reason ? new Failure(response!.status, reason) : new Failure(0, offline);
}

export async function ask<T>(address: string, body?: object, options: RequestInit = {}): Promise<T> {
  const sending = body && {
    method: "POST",
    body: JSON.stringify(body),
    headers: { "content-type": "application/json" },
  };
  // A network that is cut may never say so.
  const response = await request(address, { signal: AbortSignal.timeout?.(40_000), ...sending, ...options });
  return response.json().catch(() => Promise.reject(new Failure(0, offline)));
}

/** At the next answer of the site. */
export function whenReached(): Promise<unknown> {
  return new Promise((resolve) => document.addEventListener(REACHED, resolve, { once: true }));
}
