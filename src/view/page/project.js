// The embedded data as a tree of places, with the links between them.

/**
 * @typedef {object} Data What `src/view/mod.rs` writes.
 * @property {string} name
 * @property {[parent: number | null, name: string, kind: string, line: number, isTest: boolean, uncertainCalls: number][]} nodes
 * @property {[from: number, to: number, isCall: number, strength: number, count: number][]} links
 * @property {[node: number, score: number][] | null} impact
 */

/**
 * @typedef {object} Place A folder, file or symbol. Its figures cover everything in it.
 * @property {number} id
 * @property {string} label
 * @property {string} name Qualified; for a file or folder, its path.
 * @property {string} kind
 * @property {string} path
 * @property {number} line
 * @property {boolean} isTest
 * @property {Place | null} parent
 * @property {Place[]} children
 * @property {number} symbols
 * @property {number} uncertainCalls
 * @property {number} reached How many symbols the change reaches.
 * @property {number} score The highest of their scores.
 * @property {number} ownScore
 */

/**
 * @typedef {object} Project
 * @property {Place} root
 * @property {Place[]} places By id.
 * @property {Place[]} downwards Each after its parent.
 * @property {Data['links']} links
 * @property {boolean} hasImpact
 */

/** The names of a link's strengths, strongest first. */
export const STRENGTHS = ['certain', 'rule', 'inferred'];

/** @param {Data} data @returns {Project} */
export function projectOf(data) {
  const places = data.nodes.map(([, name, kind, line, isTest, uncertainCalls], id) => {
    const isFile = kind === 'file';
    return Object.assign(newPlace(id, name, kind), { line, isTest, uncertainCalls, symbols: isFile ? 0 : 1 });
  });
  const root = Object.assign(newPlace(places.length, data.name, 'project'), { path: '' });
  places.push(root);
  const folders = new Map([['', root]]);
  data.nodes.forEach(([parent], id) => {
    (parent === null ? folderFor(places[id].path, folders, places) : places[parent]).children.push(places[id]);
  });
  for (const [id, score] of data.impact ?? []) Object.assign(places[id], { score, ownScore: score, reached: 1 });

  const downwards = [root];
  for (const place of downwards) {
    place.children = place.children.map(skipLoneFolders);
    for (const child of place.children) {
      child.parent = place;
      if (!isPath(child)) child.path = place.path;
      const prefix = isPath(child) ? place.path : `${place.name}.`;
      if (child.name.startsWith(prefix) && isPath(child) === isPath(place))
        child.label = child.name.slice(prefix.length);
      downwards.push(child);
    }
  }
  for (const place of [...downwards].reverse()) addToParent(place);
  return { root, places, downwards, links: data.links, hasImpact: data.impact !== null };
}

/** @param {Place} place @returns {boolean} */
export function isPath(place) {
  return ['project', 'folder', 'file'].includes(place.kind);
}

/** From the root down to the place itself. @param {Place} place @returns {Place[]} */
export function trailTo(place) {
  const trail = [place];
  for (let above = place.parent; above; above = above.parent) trail.push(above);
  return trail.reverse();
}

/** @param {number} id @param {string} name @param {string} kind @returns {Place} */
function newPlace(id, name, kind) {
  const figures = { symbols: 0, uncertainCalls: 0, reached: 0, score: 0, ownScore: 0 };
  return { id, label: name, name, kind, path: name, line: 0, isTest: true, parent: null, children: [], ...figures };
}

/** @param {string} file @param {Map<string, Place>} folders @param {Place[]} places @returns {Place} */
function folderFor(file, folders, places) {
  let folder = /** @type {Place} */ (folders.get(''));
  for (const part of file.split('/').slice(0, -1)) {
    const path = `${folder.path}${part}/`;
    let inner = folders.get(path);
    if (!inner) {
      inner = newPlace(places.length, path, 'folder');
      places.push(inner);
      folders.set(path, inner);
      folder.children.push(inner);
    }
    folder = inner;
  }
  return folder;
}

/** Makes one step of `src/main/java/org/`. @param {Place} place @returns {Place} */
function skipLoneFolders(place) {
  while (place.children.length === 1 && place.children[0].kind === 'folder') place = place.children[0];
  return place;
}

/** @param {Place} place */
function addToParent({ parent, symbols, uncertainCalls, reached, score, isTest }) {
  if (!parent) return;
  parent.symbols += symbols;
  parent.uncertainCalls += uncertainCalls;
  parent.reached += reached;
  parent.score = Math.max(parent.score, score);
  parent.isTest &&= isTest;
}
