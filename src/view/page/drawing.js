// Draws a sheet with Cytoscape.js.

import { BOX, arrange, arrangeAround, exitOf } from './layout.js';
import { STRENGTHS, isPath } from './project.js';
import { strengthOf, weightOf } from './scene.js';

/** @import { Place } from './project.js' */
/** @import { Scene, Sheet } from './scene.js' */

const LABEL_CHARACTERS = 24;

/** @type {cytoscape.StylesheetJson} */
const STYLES = [
  {
    selector: 'node',
    style: {
      ...BOX,
      shape: 'round-rectangle',
      label: 'data(label)',
      'font-size': 12,
      'font-family': 'system-ui, sans-serif',
      color: '#111827',
      'text-valign': 'center',
      'text-wrap': 'wrap',
      'line-height': 1.25,
      // A line that passes behind a box must not seem to start there.
      'background-opacity': 0.7,
      'background-color': '#dcfce7',
      'border-width': 1,
      'border-color': '#64748b',
    },
  },
  { selector: 'node.holder', style: { 'background-color': '#fef9c3' } },
  { selector: 'node.path', style: { 'background-color': '#dbeafe' } },
  {
    selector: 'node.neighbour',
    style: { 'background-color': '#f8fafc', 'border-color': '#cbd5e1', 'font-style': 'italic', color: '#475569' },
  },
  { selector: 'node.here', style: { 'border-width': 2.5, 'border-color': '#111827' } },
  { selector: 'node.unreached', style: { 'background-color': '#f8fafc', color: '#64748b' } },
  {
    selector: 'node.reached',
    style: { 'background-color': 'mapData(score, 0, 1, #fff1e6, #fb7185)', color: '#111827' },
  },
  {
    selector: 'edge',
    style: {
      width: 'data(width)',
      'curve-style': 'straight',
      'target-arrow-shape': 'triangle',
      'line-color': '#64748b',
      'target-arrow-color': '#64748b',
      opacity: 0.7,
    },
  },
  {
    selector: 'edge.rule',
    style: { 'line-style': 'dashed', 'line-color': '#7c3aed', 'target-arrow-color': '#7c3aed' },
  },
  {
    selector: 'edge.inferred',
    style: { 'line-style': 'dotted', 'line-color': '#b45309', 'target-arrow-color': '#b45309' },
  },
  { selector: 'edge:simple', style: { 'source-endpoint': 'data(start)', 'target-endpoint': 'data(end)' } },
  {
    selector: 'edge:loop',
    style: { 'curve-style': 'bezier', 'control-point-step-size': 36, 'loop-direction': '0deg', 'loop-sweep': '-40deg' },
  },
  { selector: 'edge.minor', style: { visibility: 'hidden' } },
  { selector: '.faded', style: { opacity: 0.15 } },
  {
    selector: 'edge.pointed',
    style: {
      visibility: 'visible',
      opacity: 1,
      label: 'data(count)',
      'font-size': 11,
      'text-background-color': '#fff',
      'text-background-opacity': 1,
      'text-background-padding': '2px',
    },
  },
];

/** @param {HTMLElement} container @param {(id: string) => void} open @returns {cytoscape.Core} */
export function startDrawing(container, open) {
  const drawing = cytoscape({ container, style: STYLES, minZoom: 0.3, maxZoom: 3, autounselectify: true });
  drawing.on('tap', 'node', (event) => open(event.target.id()));
  drawing.on('mouseover', 'node', (event) => {
    const box = /** @type {cytoscape.NodeSingular} */ (event.target);
    drawing.elements().not(box.closedNeighborhood()).addClass('faded');
    box.connectedEdges().addClass('pointed');
    container.title = box.data('title');
    container.style.cursor = 'pointer';
  });
  drawing.on('mouseout', 'node', () => {
    drawing.elements().removeClass('faded pointed');
    container.title = container.style.cursor = '';
  });
  return drawing;
}

/** @param {cytoscape.Core} drawing @param {Scene} scene @param {Sheet} sheet @param {boolean} hasImpact */
export function draw(drawing, scene, { boxes, ties, mainTies }, hasImpact) {
  drawing.elements().remove();
  drawing.resize();
  /** @type {[number, number][]} */
  const lines = [...mainTies].map((tie) => [boxes.indexOf(tie.from), boxes.indexOf(tie.to)]);
  const positions = !scene.isOpen
    ? arrangeAround(boxes.length, lines)
    : arrange(boxes.length, lines, drawing.width(), drawing.height());
  const nodes = boxes.map((box, number) => ({
    data: { id: String(box.id), label: labelOf(box, scene), title: `${box.name} (${box.kind})`, score: box.score },
    position: positions[number],
    classes: [
      isPath(box) ? 'path' : box.children.length > 0 ? 'holder' : 'leaf',
      box === scene.place ? 'here' : scene.isOpen && !scene.parts.includes(box) ? 'neighbour' : 'part',
      ...(hasImpact ? [box.reached > 0 ? 'reached' : 'unreached'] : []),
    ],
  }));
  /** @param {Place} box @param {Place} other @param {number} side @returns {string} */
  const endAt = (box, other, side) => {
    const isMutual =
      ties.filter(({ from, to }) => (from === box && to === other) || (from === other && to === box)).length > 1;
    const [here, there] = [box, other].map((end) => positions[boxes.indexOf(end)]);
    const { x, y } = exitOf(here, there, isMutual ? side * 5 : 0, !scene.isOpen);
    return `${x.toFixed(1)}px ${y.toFixed(1)}px`;
  };
  const edges = ties.map((tie) => ({
    data: {
      source: String(tie.from.id),
      target: String(tie.to.id),
      start: endAt(tie.from, tie.to, 1),
      end: endAt(tie.to, tie.from, -1),
      count: tie.counts[strengthOf(tie)],
      width: Math.min(1.5 + weightOf(tie) / 7, 3.5),
    },
    classes: [STRENGTHS[strengthOf(tie)], mainTies.has(tie) ? 'main' : 'minor'],
  }));
  drawing.add([...nodes, ...edges]);
  drawing.fit(undefined, 16);
  drawing.zoom(Math.min(drawing.zoom(), 1.15));
  drawing.center();
}

/** @param {Place} box @param {Scene} scene @returns {string} */
function labelOf(box, scene) {
  const isPart = box.parent === scene.place;
  const name = isPath(box) && !isPart ? box.name : box.label;
  let detail = box.kind;
  if (box === scene.place && scene.isOpen) detail = 'its own code';
  else if (!isPart && !isPath(box) && box.parent) detail = `in ${box.parent.label}`;
  else if (box.children.length > 0 && box.reached > 0) detail = `${box.reached.toLocaleString('en')} reached`;
  else if (box.reached > 0) detail = `impact ${box.score.toFixed(2)}`;
  else if (isPath(box)) detail = counted(box.symbols, 'symbol');
  return `${shortened(name)}\n${shortened(detail)}`;
}

/** Both ends of a name tell it from its siblings. @param {string} text @returns {string} */
function shortened(text) {
  const characters = [...text.replace(/\s/g, ' ')];
  if (characters.length <= LABEL_CHARACTERS) return characters.join('');
  return [...characters.slice(0, 9), '…', ...characters.slice(10 - LABEL_CHARACTERS)].join('');
}

/** @param {number} count @param {string} noun @returns {string} */
export function counted(count, noun) {
  return `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;
}
