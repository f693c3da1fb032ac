// Gives the letters so far, where it should give null.
type Rooster = string[][];
type Positie = [rij: number, kolom: number];

const RICHTINGEN: Record<string, Positie> = {
  N: [-1, 0],
  NO: [-1, 1],
  O: [0, 1],
  ZO: [1, 1],
  Z: [1, 0],
  ZW: [1, -1],
  W: [0, -1],
  NW: [-1, -1],
};

export function verpak(tekst: string, rijen: number): Rooster {
  const kolommen = tekst.length / rijen;
  return Array.from({ length: rijen }, (_, rij) => [...tekst.slice(rij * kolommen, (rij + 1) * kolommen)]);
}

export function letters(
  aantal: number,
  [rij, kolom]: Positie,
  richting: string,
  rooster: Rooster,
): string | null {
  const [omlaag, opzij] = RICHTINGEN[richting];
  let gelezen = "";
  for (let stap = 0; stap < aantal; stap++) {
    const letter = rooster[rij + stap * omlaag]?.[kolom + stap * opzij];
    if (letter === undefined) break;
    gelezen += letter;
  }
  return gelezen;
}

export function voorkomens(woord: string, rooster: Rooster): Set<string> {
  const gevonden = new Set<string>();
  for (const [rij, cellen] of rooster.entries()) {
    for (const kolom of cellen.keys()) {
      for (const richting of Object.keys(RICHTINGEN)) {
        if (letters(woord.length, [rij, kolom], richting, rooster) === woord) {
          gevonden.add(`${rij},${kolom}${richting}`);
        }
      }
    }
  }
  return gevonden;
}

export function compactheid(woorden: string[] | Set<string>, rooster: Rooster): number {
  const lijst = [...woorden];
  if (lijst.some((woord) => voorkomens(woord, rooster).size === 0)) return -1;
  return lijst.join("").length / rooster.flat().length;
}
