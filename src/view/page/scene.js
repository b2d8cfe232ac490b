// What there is to show at one place, and the part of it that fits on a screen.

import { STRENGTHS, isPath, trailTo } from './project.js';

/** @import { Place, Project } from './project.js' */
/** @typedef {{ tests: boolean, guesses: boolean, callsOnly: boolean, impactOnly: boolean }} Filters */

/**
 * @typedef {object} Tie All the links from one box to another.
 * @property {Place} from
 * @property {Place} to
 * @property {number[]} counts By strength.
 * @property {boolean} isCalls Whether it counts calls alone.
 */

/**
 * @typedef {object} Scene
 * @property {Place} place
 * @property {boolean} isOpen Whether the boxes are the place's parts, and not it and its neighbours.
 * @property {Place[]} parts Most notable first.
 * @property {Place[]} neighbours Most notable first.
 * @property {Tie[]} ties Most notable first.
 */

const BOXES = 22;
const NEIGHBOURS_BESIDE_PARTS = 4;
const LINES_PER_BOX = 1.6;
const CONTAINERS = ['module', 'class', 'interface', 'enum', 'type'];

/** @param {Project} project @param {Place} place @param {Filters} filters @returns {Scene} */
export function sceneAt(project, place, filters) {
  const isOpen = !place.parent || (place.children.length > 0 && (isPath(place) || CONTAINERS.includes(place.kind)));
  const trail = new Set(trailTo(place));
  /** @param {Place} other */
  const isWanted = (other) => trail.has(other) || passes(other, filters, place);

  // Far things are shown coarsely: as the largest place that holds them and not this one.
  /** @type {(Place | null)[]} */
  const boxOf = new Array(project.places.length).fill(null);
  const isInside = new Uint8Array(project.places.length);
  for (const other of project.downwards) {
    const parent = other.parent ?? other;
    isInside[other.id] = other === place ? 1 : isInside[parent.id];
    const standsAlone = isOpen ? trail.has(parent) : other === place || !isInside[other.id];
    if (isWanted(other)) boxOf[other.id] = standsAlone ? other : boxOf[parent.id];
  }

  /** @type {Map<number, Tie>} */
  const ties = new Map();
  for (const [source, target, isCall, strength, count] of project.links) {
    if (!isInside[source] && !isInside[target]) continue;
    if ((filters.callsOnly && !isCall) || (!filters.guesses && strength > 0)) continue;
    const from = boxOf[source];
    const to = boxOf[target];
    if (!from || !to || (from === to && (isOpen || source !== target))) continue;
    const key = from.id * boxOf.length + to.id;
    // A line between two symbols is read as a call, so a certain reference must not lend its style to a guessed one.
    const isCalls = isCall === 1 && !isPath(from) && !isPath(to);
    let tie = ties.get(key);
    if (!tie || (isCalls && !tie.isCalls)) {
      tie = { from, to, counts: STRENGTHS.map(() => 0), isCalls };
      ties.set(key, tie);
    }
    if (isCalls === tie.isCalls) tie.counts[strength] += count;
  }

  /** @type {Map<Place, number>} */
  const weights = new Map(isOpen ? place.children.filter(isWanted).map((child) => [child, 0]) : [[place, 0]]);
  for (const tie of ties.values()) {
    for (const end of [tie.from, tie.to]) weights.set(end, (weights.get(end) ?? 0) + weightOf(tie));
  }
  const boxes = [...weights]
    .sort(([a, first], [b, second]) => b.score - a.score || +a.isTest - +b.isTest || second - first || a.id - b.id)
    .map(([box]) => box);
  /** @param {Tie} tie */
  const touchesTest = (tie) => +(tie.from.isTest || tie.to.isTest);
  return {
    place,
    isOpen,
    parts: boxes.filter((box) => isInside[box.id]),
    neighbours: boxes.filter((box) => !isInside[box.id]),
    ties: [...ties.values()].sort((a, b) => touchesTest(a) - touchesTest(b) || weightOf(b) - weightOf(a)),
  };
}

/** Among tests there would be nothing to see without them. @param {Place} other @param {Filters} filters @param {Place} here */
export function passes(other, filters, here) {
  return (filters.tests || here.isTest || !other.isTest) && (!filters.impactOnly || other.reached > 0);
}

/** The strongest evidence that a tie has. @param {Tie} tie @returns {number} */
export function strengthOf(tie) {
  return tie.counts.findIndex((count) => count > 0);
}

/** Only links of the strongest evidence count, so that guesses cannot thicken a certain line. @param {Tie} tie */
export function weightOf(tie) {
  return Math.log2(1 + tie.counts[strengthOf(tie)]) / (1 + strengthOf(tie));
}

/**
 * @typedef {object} Sheet One screenful of a scene.
 * @property {Place[]} boxes
 * @property {Tie[]} ties All between those boxes.
 * @property {Set<Tie>} mainTies Those that are drawn until a box is pointed at.
 */

/** @param {Scene} scene @param {number} turns How often the next boxes were asked for. @returns {Sheet} */
export function sheetOf(scene, turns) {
  const boxes = scene.isOpen
    ? partsFirst(scene, turns)
    : [scene.place, ...sidesOf(scene).flatMap((side) => page(side, BOXES / 2, turns))];
  const shown = new Set(boxes);
  const ties = scene.ties.filter((tie) => shown.has(tie.from) && shown.has(tie.to));
  if (!scene.isOpen) return { boxes, ties, mainTies: new Set(ties) };

  // Each box keeps its first tie, so that none looks unconnected. Ties among the parts come next.
  const mainTies = new Set(boxes.flatMap((box) => ties.find((tie) => tie.from === box || tie.to === box) ?? []));
  const parts = new Set(scene.parts);
  for (const tie of [...ties.filter(({ from, to }) => parts.has(from) && parts.has(to)), ...ties]) {
    if (mainTies.size < BOXES * LINES_PER_BOX) mainTies.add(tie);
  }
  return { boxes, ties, mainTies };
}

/** @param {Scene} scene @param {number} turns @returns {Place[]} */
function partsFirst({ parts, neighbours }, turns) {
  const neighbourRoom = Math.max(BOXES - parts.length, Math.min(NEIGHBOURS_BESIDE_PARTS, neighbours.length));
  return [...page(parts, BOXES - neighbourRoom, turns), ...page(neighbours, neighbourRoom, turns)];
}

/** The place's users, and its other neighbours. @param {Scene} scene @returns {[Place[], Place[]]} */
function sidesOf({ ties, neighbours }) {
  const users = new Set(ties.map((tie) => tie.from));
  return [neighbours.filter((box) => users.has(box)), neighbours.filter((box) => !users.has(box))];
}

/** After the last page comes the first. @param {Place[]} all @param {number} size @param {number} turns */
function page(all, size, turns) {
  const start = all.length > 0 ? (turns % Math.ceil(all.length / size)) * size : 0;
  return all.slice(start, start + size);
}
