import { checkout } from "./orders";
import { Card, Invoice } from "./payments";

export function buyNow(price: number): string {
  return checkout(new Card(), [price]);
}

export function placeOrder(prices: number[]): string {
  return checkout(new Invoice(), prices);
}

export function handle(path: string, prices: number[]): string {
  return path === "/buy" ? buyNow(prices[0]) : placeOrder(prices);
}
