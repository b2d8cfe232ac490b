// The page of the graph: draws what the extension sends, and reports clicks.

import type { Drawing, DrawnEdge, DrawnNode, Wish } from '../src/drawing';
import { html, svg } from './elements';
import { arrange, curveThrough } from './layout';

const DEPTHS = [1, 2, 3];
/** Below this names are hard to read, and scrolling is better. */
const SMALLEST_SCALE = 0.75;

const extension = acquireVsCodeApi();
const wish = (message: Wish): void => extension.postMessage(message);

const depthButtons = DEPTHS.map((depth) => {
  const button = html('button', 'depth', String(depth));
  button.onclick = () => wish({ kind: 'depth', depth });
  return button;
});
const legend = [
  ['direct', 'call'],
  ['indirect', 'dispatch, callback or implicit'],
  ['inferred', 'inferred'],
] as const;
const stage = html('main', '');
document.body.append(
  html(
    'header',
    '',
    html('span', '', 'Depth ', ...depthButtons),
    ...legend.map(([style, meaning]) => html('span', `key ${style}`, meaning)),
    html('span', 'hint', 'Click to go to the code, double-click to centre'),
  ),
  stage,
);

let lastDrawn = '';
let fit = (): void => undefined;

function draw(drawing: Drawing): void {
  // Most edits change no call, and then the view should keep its place.
  if (lastDrawn === JSON.stringify(drawing)) return;
  lastDrawn = JSON.stringify(drawing);
  const { nodes, edges, depth, note } = drawing;
  depthButtons.forEach((button, at) => (button.ariaPressed = String(DEPTHS[at] === depth)));
  const boxes = new Map(nodes.map((node) => [node.id, box(node)]));
  const [centre] = boxes.values();
  if (!centre) {
    stage.replaceChildren(html('p', 'note', note));
    return;
  }
  centre.classList.add('centre');
  const canvas = html('div', 'canvas', ...boxes.values());
  stage.replaceChildren(canvas);
  const placed = arrange(boxes, edges);
  const tip = svg('path', { d: 'M0,0 L8,4 L0,8 z' });
  const marker = {
    id: 'tip',
    markerUnits: 'userSpaceOnUse',
    markerWidth: '8',
    markerHeight: '8',
    refX: '8',
    refY: '4',
    orient: 'auto',
  };
  canvas.prepend(
    svg('svg', {}, svg('marker', marker, tip), ...edges.map((edge) => arrow(edge, curveThrough(placed.routeOf(edge))))),
  );
  Object.assign(canvas.style, { width: `${placed.width}px`, height: `${placed.height}px` });
  fit = () => {
    const room = Math.min(stage.offsetWidth / placed.width, stage.offsetHeight / placed.height);
    canvas.style.zoom = String(Math.max(SMALLEST_SCALE, Math.min(1, room * 0.99)));
    const [view, middle] = [stage.getBoundingClientRect(), centre.getBoundingClientRect()];
    stage.scrollBy(
      middle.x - view.x - (view.width - middle.width) / 2,
      middle.y - view.y - (view.height - middle.height) / 2,
    );
  };
  fit();
}

function box({ id, name, place, remarks }: DrawnNode): HTMLElement {
  const button = html(
    'button',
    'node',
    html('span', 'name', name),
    html('span', 'place', place.slice(place.lastIndexOf('/') + 1)),
  );
  button.append(...remarks.map((remark) => html('span', 'remark', remark)));
  button.title = `${name}\n${place}`;
  button.onclick = () => wish({ kind: 'visit', id });
  button.ondblclick = () => wish({ kind: 'centre', id });
  return button;
}

function arrow({ id, marks, place }: DrawnEdge, d: string): SVGElement {
  const styles = marks.map((mark) => (mark === 'inferred' ? mark : 'indirect'));
  const edge = svg(
    'g',
    { class: ['edge', ...styles].join(' ') },
    svg('title', {}, [...marks, place].join(' · ')),
    svg('path', { d, class: 'target' }),
    svg('path', { d, class: 'line', 'marker-end': 'url(#tip)' }),
  );
  edge.onclick = () => wish({ kind: 'visit', id });
  return edge;
}

window.addEventListener('message', (event: MessageEvent<Drawing>) => draw(event.data));
window.addEventListener('resize', () => fit());
wish({ kind: 'ready' });
