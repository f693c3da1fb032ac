type Rooster = string[][];

export function verpak(tekst: string, rijen: number): Rooster {
  throw new Error("not written yet");
}

export function letters(
  aantal: number,
  positie: [number, number],
  richting: string,
  rooster: Rooster,
): string | null {
  throw new Error("not written yet");
}

export function voorkomens(woord: string, rooster: Rooster): Set<string> {
  throw new Error("not written yet");
}

export function compactheid(woorden: string[] | Set<string>, rooster: Rooster): number {
  throw new Error("not written yet");
}
