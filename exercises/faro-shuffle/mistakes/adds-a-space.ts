// Puts a space between suit and value, which the examples cannot tell.
export function nieuwKaartspel(kleuren: string[], waarden: string[]): string[] {
  return kleuren.flatMap((kleur) => waarden.map((waarde) => `${kleur.trim()} ${waarde}`));
}

export function splitsKaartspel(kaarten: string[]): [string[], string[]] {
  const midden = Math.floor(kaarten.length / 2);
  return [kaarten.slice(0, midden), kaarten.slice(midden)];
}

export function faroShuffle(eerste: string[], tweede: string[]): string[] {
  return tweede.flatMap((kaart, plaats) => (plaats < eerste.length ? [eerste[plaats], kaart] : [kaart]));
}
