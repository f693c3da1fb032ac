export function hashwaarde(woord: string): number {
  throw new Error("not written yet");
}

export function botsingen(woorden: string[]): Map<number, Set<string>> {
  throw new Error("not written yet");
}

export function benutting(maxLengte: number, tabelgrootte: number): number {
  throw new Error("not written yet");
}

export class Hashtabel {
  constructor(n: number) {
    throw new Error("not written yet");
  }

  voegToe(letter: string): number {
    throw new Error("not written yet");
  }

  bevat(letter: string): boolean {
    throw new Error("not written yet");
  }

  emmers(): string[][] {
    throw new Error("not written yet");
  }
}
