export function nieuwKaartspel(kleuren: string[], waarden: string[]): string[] {
  throw new Error("not written yet");
}

export function splitsKaartspel(kaarten: string[]): [string[], string[]] {
  throw new Error("not written yet");
}

export function faroShuffle(eerste: string[], tweede: string[]): string[] {
  throw new Error("not written yet");
}
