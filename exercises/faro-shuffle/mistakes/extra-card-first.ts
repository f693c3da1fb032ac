// Gives the odd card to the first half.
export function nieuwKaartspel(kleuren: string[], waarden: string[]): string[] {
  return kleuren.flatMap((kleur) => waarden.map((waarde) => kleur + waarde));
}

export function splitsKaartspel(kaarten: string[]): [string[], string[]] {
  const midden = Math.ceil(kaarten.length / 2);
  return [kaarten.slice(0, midden), kaarten.slice(midden)];
}

export function faroShuffle(eerste: string[], tweede: string[]): string[] {
  return tweede.flatMap((kaart, plaats) => (plaats < eerste.length ? [eerste[plaats], kaart] : [kaart]));
}
