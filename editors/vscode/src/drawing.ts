// What the extension and the page of the graph tell each other.

export interface Drawing {
  /** The first is the symbol in focus. */
  nodes: DrawnNode[];
  edges: DrawnEdge[];
  depth: number;
  /** Stands in the place of an empty graph. */
  note: string;
}

export interface DrawnNode {
  id: string;
  name: string;
  place: string;
  /** What the edges do not show, such as the neighbours that there was no room for. */
  remarks: string[];
}

export interface DrawnEdge {
  id: string;
  caller: string;
  callee: string;
  marks: string[];
  place: string;
}

export type Wish = { kind: 'ready' } | { kind: 'depth'; depth: number } | { kind: 'visit' | 'centre'; id: string };
