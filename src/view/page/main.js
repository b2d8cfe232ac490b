// Wires the controls to the drawing and the panel. The address names the place, so that Back works.

import { draw, startDrawing } from './drawing.js';
import { describe, linkTo, listMatches } from './panel.js';
import { projectOf, trailTo } from './project.js';
import { passes, sceneAt, sheetOf } from './scene.js';
import { search } from './search.js';

/** @import { Place } from './project.js' */
/** @import { Filters } from './scene.js' */

/** @param {string} id */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
/** @param {string} id */
const input = (id) => /** @type {HTMLInputElement} */ (byId(id));

const project = projectOf(JSON.parse(byId('data').textContent ?? ''));
const drawing = startDrawing(byId('canvas'), goTo);
let scene = sceneAt(project, addressedPlace(), filters());
let turns = 0;

/** @returns {Filters} */
function filters() {
  const [tests, guesses, callsOnly, impactOnly] = ['tests', 'guesses', 'callsOnly', 'impactOnly'].map(
    (id) => input(id).checked,
  );
  return { tests, guesses, callsOnly, impactOnly };
}

/** With no address, the first place that offers a choice. @returns {Place} */
function addressedPlace() {
  if (/^#\d+$/.test(location.hash)) return project.places[Number(location.hash.slice(1))] ?? project.root;
  const [first, second] = project.root.children;
  return first && !second && first.kind === 'folder' ? first : project.root;
}

/** @param {string} id */
function goTo(id) {
  location.hash = id;
}

function showPlace() {
  scene = sceneAt(project, addressedPlace(), filters());
  turns = 0;
  showScene();
}

function showScene() {
  document.title = `${scene.place.name} – callweave`;
  byId('trail').replaceChildren(...trailTo(scene.place).map((place) => linkTo(place, place.label)));
  showPanel();
  showSheet();
}

function showSheet() {
  const sheet = sheetOf(scene, turns);
  const boxCount = scene.parts.length + scene.neighbours.length;
  const notes = [];
  if (sheet.boxes.length < boxCount) notes.push(`${sheet.boxes.length} of ${boxCount} boxes.`);
  if (sheet.mainTies.size < sheet.ties.length) {
    notes.push(`${sheet.mainTies.size} of their ${sheet.ties.length} lines; point at a box for all of its own.`);
  }
  byId('omitted').textContent = notes.join(' ') || (boxCount > 0 ? 'Click a box to open it.' : 'Nothing to show here.');
  byId('more').hidden = sheet.boxes.length === boxCount;
  draw(drawing, scene, sheet, project.hasImpact);
}

function showPanel() {
  const query = input('search').value.trim();
  const chosen = filters();
  const matches = () => search(project.downwards, query).filter((place) => passes(place, chosen, project.root));
  byId('panel').replaceChildren(...(query ? listMatches(matches()) : describe(project, scene)));
  byId('panel').scrollTop = 0;
}

function endSearch() {
  input('search').value = '';
  showPanel();
}

addEventListener('hashchange', () => {
  input('search').value = '';
  showPlace();
});
addEventListener('resize', showSheet);
addEventListener('keydown', (event) => {
  if (event.key !== '/' || event.target === input('search')) return;
  event.preventDefault();
  input('search').focus();
});
for (const box of document.querySelectorAll('input[type=checkbox]')) box.addEventListener('change', showPlace);
input('search').oninput = showPanel;
input('search').onkeydown = (event) => {
  if (event.key === 'Enter' && input('search').value.trim()) byId('panel').querySelector('a')?.click();
  if (event.key === 'Escape') endSearch();
};
// A match that is the present place changes no address.
byId('panel').onclick = (event) => {
  if (event.target instanceof HTMLAnchorElement && event.target.hash === location.hash) endSearch();
};
byId('more').onclick = () => {
  turns += 1;
  showSheet();
};

document.body.classList.toggle('has-impact', project.hasImpact);
showScene();
