// Stores a letter again when it is there already.
const ALFABET = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";

function positie(letter: string): number {
  return ALFABET.indexOf(letter) + 1;
}

export function hashwaarde(woord: string): number {
  return [...woord].reduce((som, letter) => som + positie(letter), 0);
}

export function botsingen(woorden: string[]): Map<number, Set<string>> {
  const perWaarde = new Map<number, Set<string>>();
  for (const woord of woorden) {
    const waarde = hashwaarde(woord);
    perWaarde.set(waarde, (perWaarde.get(waarde) ?? new Set<string>()).add(woord));
  }
  return new Map([...perWaarde].filter(([, groep]) => groep.size > 1));
}

export function benutting(maxLengte: number, tabelgrootte: number): number {
  return Math.min(1, (ALFABET.length * maxLengte) / tabelgrootte);
}

export class Hashtabel {
  private readonly inhoud: string[][];

  constructor(n: number) {
    this.inhoud = Array.from({ length: n }, () => []);
  }

  voegToe(letter: string): number {
    const emmer = this.emmerVan(letter);
    this.inhoud[emmer].push(letter);
    return emmer;
  }

  bevat(letter: string): boolean {
    return this.inhoud[this.emmerVan(letter)].includes(letter);
  }

  emmers(): string[][] {
    return this.inhoud.map((emmer) => [...emmer]);
  }

  private emmerVan(letter: string): number {
    return (11 * positie(letter)) % this.inhoud.length;
  }
}
