export interface Gateway {
  /** Takes the money, and returns a receipt. */
  charge(cents: number): string;
}

export class Card implements Gateway {
  charge(cents: number): string {
    return receipt("card", cents);
  }
}

export class Invoice implements Gateway {
  charge(cents: number): string {
    return receipt("invoice", cents);
  }
}

function receipt(method: string, cents: number): string {
  return `${method}: ${cents / 100}`;
}
