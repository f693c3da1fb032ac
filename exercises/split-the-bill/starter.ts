export interface Expense {
  payer: string;
  cents: number;
  sharers: string[];
}

export function shares(cents: number, people: number): number[] {
  throw new Error("not written yet");
}

export function balances(expenses: Expense[]): Map<string, number> {
  throw new Error("not written yet");
}
