import type { Gateway } from "./payments";

export function checkout(gateway: Gateway, prices: number[]): string {
  return gateway.charge(total(prices));
}

export function renew(gateway: Gateway): string {
  return gateway.charge(900);
}

function total(prices: number[]): number {
  return prices.reduce((sum, price) => sum + price, 0);
}
