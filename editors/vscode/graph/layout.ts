// Places boxes in columns, with callers on the left, and finds a way for each edge.

import { type EdgeLabel, Graph, type GraphLabel, type NodeLabel, type Point, layout } from '@dagrejs/dagre';
import type { DrawnEdge } from '../src/drawing';

const MARGIN = 12;

export interface Arrangement {
  width: number;
  height: number;
  /** From the caller's side to the callee's. */
  routeOf(edge: DrawnEdge): Point[];
}

/** Moves the boxes, which must be in the document so that they have a size. No edge may be a loop. */
export function arrange(boxes: Map<string, HTMLElement>, edges: DrawnEdge[]): Arrangement {
  const graph = new Graph<GraphLabel, NodeLabel, EdgeLabel>({ multigraph: true });
  graph.setGraph({ rankdir: 'LR', nodesep: 10, edgesep: 10, ranksep: 80, marginx: MARGIN, marginy: MARGIN });
  for (const [id, box] of boxes) graph.setNode(id, { width: box.offsetWidth, height: box.offsetHeight });
  for (const { id, caller, callee } of edges) graph.setEdge(caller, callee, {}, id);
  layout(graph);

  const side = (id: string, sign: number, rise = 0): Point => {
    const { x = 0, y = 0, width } = graph.node(id);
    return { x: x + (sign * width) / 2, y: y - rise };
  };
  for (const [id, box] of boxes) {
    const { x, y } = side(id, -1, box.offsetHeight / 2);
    Object.assign(box.style, { left: `${x}px`, top: `${y}px` });
  }
  const routeOf = ({ id, caller, callee }: DrawnEdge): Point[] => {
    const sign = side(caller, 0).x < side(callee, 0).x ? 1 : -1;
    const bends = graph.edge(caller, callee, id).points?.slice(1, -1) ?? [];
    const isAlone =
      edges.filter((other) => [other.caller, other.callee].every((end) => end === caller || end === callee)).length ===
      1;
    // Between neighbouring columns one curve looks best, unless it would hide another.
    return [side(caller, sign), ...(bends.length === 1 && isAlone ? [] : bends), side(callee, -sign)];
  };
  const { width = 0, height = 0 } = graph.graph();
  return { width, height, routeOf };
}

/** An SVG path that passes each point horizontally. */
export function curveThrough(points: Point[]): string {
  const step = ({ x, y }: Point, at: number): string => {
    const last = points[at - 1];
    if (!last) return `M${x},${y}`;
    const bend = (last.x + x) / 2;
    return `C${bend},${last.y} ${bend},${y} ${x},${y}`;
  };
  return points.map(step).join(' ');
}
