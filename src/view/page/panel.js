// The lists beside the drawing. Names only ever become text nodes.

import { counted } from './drawing.js';
import { STRENGTHS, isPath } from './project.js';

/** @import { Place, Project } from './project.js' */
/** @import { Scene } from './scene.js' */
/** @typedef {[place: Place, label: string, detail: string]} Row */

const ROWS_AT_FIRST = 12;
const ROWS_ON_REQUEST = 200;

/** @param {Project} project @param {Scene} scene @returns {HTMLElement[]} */
export function describe(project, scene) {
  const { place } = scene;
  const notes = [isPath(place) ? `${place.kind}, ${counted(place.symbols, 'symbol')}` : whereIs(place)];
  if (project.hasImpact) notes.push(impactOn(place));
  if (place.uncertainCalls > 0) {
    notes.push(`${counted(place.uncertainCalls, 'call')} here with no certain target: lines may be missing.`);
  }
  const parts = scene.isOpen ? scene.parts.filter((part) => part !== place) : place.children;
  /** @param {Place} part @returns {Row} */
  const partRow = (part) => [part, part.label, part.reached > 0 ? impactOn(part) : ''];
  return [
    element('h1', place.name),
    ...notes.map((note) => element('p', note)),
    ...(place.symbols === project.root.symbols ? list('Most affected', mostAffected(project)) : []),
    ...list('Holds', parts.map(partRow)),
    ...(place.parent
      ? list('Used by', neighbourRows(scene, 'from'), 'No known use from elsewhere passes the filters.')
      : []),
    ...list('Uses', neighbourRows(scene, 'to')),
  ];
}

/** @param {Place[]} matches @returns {HTMLElement[]} */
export function listMatches(matches) {
  return list(
    'Matches',
    matches.map((place) => [place, place.name, isPath(place) ? place.kind : whereIs(place)]),
    'No name matches.',
  );
}

/** @param {Place} place @param {string} label @returns {HTMLElement} */
export function linkTo(place, label) {
  return Object.assign(element('a', label), { href: `#${place.id}` });
}

/** @param {Place} place @returns {string} */
function whereIs(place) {
  return `${place.kind}, ${place.path}:${place.line}`;
}

/** @param {Place} place @returns {string} */
function impactOn({ reached, score, children }) {
  if (reached === 0) return 'Not in the known reach of the change.';
  return children.length > 0
    ? `${reached.toLocaleString('en')} reached, impact up to ${score.toFixed(2)}`
    : `impact ${score.toFixed(2)}`;
}

/** @param {Project} project @returns {Row[]} */
function mostAffected(project) {
  const reached = project.places.filter((place) => place.ownScore > 0);
  reached.sort((a, b) => b.ownScore - a.ownScore || +a.isTest - +b.isTest);
  return reached.map((place) => [place, place.name, `impact ${place.ownScore.toFixed(2)}, ${place.path}`]);
}

/** @param {Scene} scene @param {'from' | 'to'} end @returns {Row[]} */
function neighbourRows(scene, end) {
  const totals = new Map(scene.neighbours.map((neighbour) => [neighbour, STRENGTHS.map(() => 0)]));
  for (const tie of scene.ties) {
    const total = totals.get(tie[end]);
    if (total) tie.counts.forEach((count, strength) => (total[strength] += count));
  }
  const linked = [...totals].filter(([, counts]) => counts.some((count) => count > 0));
  return linked.map(([place, counts]) => {
    const evidence = counts.flatMap((count, strength) =>
      count > 0 ? `${count.toLocaleString('en')} ${STRENGTHS[strength]}` : [],
    );
    return [place, place.name, [...evidence, ...(isPath(place) ? [] : [place.path])].join(', ')];
  });
}

/** @param {string} title @param {Row[]} rows @param {string} [ifEmpty] @returns {HTMLElement[]} */
function list(title, rows, ifEmpty) {
  if (rows.length === 0) return ifEmpty ? [element('h2', title), element('p', ifEmpty)] : [];
  const items = element('ul');
  items.ariaLabel = title;
  const more = element('button');
  /** @param {number} count */
  const extend = (count) => {
    const next = rows.slice(items.childElementCount, items.childElementCount + count);
    items.append(
      ...next.map(([place, label, detail]) => element('li', linkTo(place, label), element('small', detail))),
    );
    more.textContent = `${rows.length - items.childElementCount} more`;
    more.hidden = items.childElementCount === rows.length;
  };
  more.onclick = () => extend(ROWS_ON_REQUEST);
  extend(ROWS_AT_FIRST);
  return [element('h2', `${title} (${rows.length})`), items, more];
}

/** @param {string} tag @param {(string | Node)[]} children @returns {HTMLElement} */
function element(tag, ...children) {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}
