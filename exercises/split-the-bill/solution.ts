export interface Expense {
  payer: string;
  cents: number;
  sharers: string[];
}

export function shares(cents: number, people: number): number[] {
  const least = Math.floor(cents / people);
  return Array.from({ length: people }, (_, index) => (index < cents % people ? least + 1 : least));
}

export function balances(expenses: Expense[]): Map<string, number> {
  const totals = new Map<string, number>();
  const add = (name: string, cents: number): void => {
    totals.set(name, (totals.get(name) ?? 0) + cents);
  };
  for (const { payer, cents, sharers } of expenses) {
    add(payer, cents);
    shares(cents, sharers.length).forEach((share, index) => add(sharers[index]!, -share));
  }
  return totals;
}
