// Gathers the calls around a symbol, as far as a drawing has room for them.

import type { CallHierarchyItem, Location } from 'vscode-languageclient/node';
import { type Calls, type Direction, callsOf, definitionOf, describePlace, identify } from './calls';
import type { DrawnEdge, DrawnNode } from './drawing';
import type { Server } from './server';

/** The new nodes at each distance from the centre, on each side. */
const NODES_PER_STEP = 12;

export class Neighbourhood {
  readonly nodes = new Map<string, DrawnNode>();
  readonly edges = new Map<string, DrawnEdge>();
  readonly symbols = new Map<string, CallHierarchyItem>();
  /** Where a click on each node or edge leads. */
  readonly places = new Map<string, Location>();

  static async around(server: Server, centre: CallHierarchyItem, depth: number): Promise<Neighbourhood> {
    const found = new Neighbourhood();
    found.nodeOf(centre);
    for (const direction of ['callers', 'callees'] as const) {
      let frontier = [centre];
      for (let step = 0; step < depth; step++) frontier = await found.expand(server, frontier, direction);
    }
    return found;
  }

  /** Returns the symbols that are new. */
  private async expand(
    server: Server,
    frontier: CallHierarchyItem[],
    direction: Direction,
  ): Promise<CallHierarchyItem[]> {
    const added: CallHierarchyItem[] = [];
    for (const symbol of frontier) {
      const omitted = new Set<string>();
      for (const calls of await callsOf(server, symbol, direction)) {
        const id = identify(calls.neighbour);
        if (!this.nodes.has(id) && added.length === NODES_PER_STEP) {
          omitted.add(id);
          continue;
        }
        if (!this.nodes.has(id)) added.push(calls.neighbour);
        this.connect(symbol, calls, direction);
      }
      if (omitted.size > 0) this.remark(symbol, `${direction}: ${omitted.size} more`);
    }
    return added;
  }

  private connect(symbol: CallHierarchyItem, { neighbour, marks, sites }: Calls, direction: Direction): void {
    const [near, far] = [this.nodeOf(symbol).id, this.nodeOf(neighbour).id];
    if (near === far) {
      this.remark(symbol, ['calls itself', ...marks].join(' · '));
      return;
    }
    const [caller, callee] = direction === 'callers' ? [far, near] : [near, far];
    const [id, site] = [JSON.stringify([caller, callee, marks]), sites[0] ?? definitionOf(neighbour)];
    this.edges.set(id, { id, caller, callee, marks, place: describePlace(site) });
    this.places.set(id, site);
  }

  private remark(symbol: CallHierarchyItem, remark: string): void {
    const { remarks } = this.nodeOf(symbol);
    if (!remarks.includes(remark)) remarks.push(remark);
  }

  private nodeOf(symbol: CallHierarchyItem): DrawnNode {
    const [id, place] = [identify(symbol), definitionOf(symbol)];
    const node = this.nodes.get(id) ?? { id, name: symbol.name, place: describePlace(place), remarks: [] };
    this.nodes.set(id, node);
    this.symbols.set(id, symbol);
    this.places.set(id, place);
    return node;
  }
}
