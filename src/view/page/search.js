// Finds places by name.

import { isPath } from './project.js';

/** @import { Place } from './project.js' */

/**
 * Every word must be in the name, or else in the path. Whole names come first, then their ends; tests last.
 * @param {Place[]} places @param {string} query @returns {Place[]}
 */
export function search(places, query) {
  const words = query.toLowerCase().replaceAll('::', '.').trim().split(/\s+/);
  const ranked = places.flatMap((place) => {
    const name = place.name.toLowerCase();
    const named = words.filter((word) => name.includes(word));
    if (named.length === 0) return [];
    if (!words.every((word) => named.includes(word) || place.path.toLowerCase().includes(word))) return [];
    const whole = isPath(place) ? name.replace(/\/$/, '') : name;
    const isEnd = named.some((word) => whole.endsWith(`.${word}`) || whole.endsWith(`/${word}`));
    return { place, rank: (named.includes(whole) ? 0 : isEnd ? 2 : 4) + +place.isTest };
  });
  return ranked.sort((a, b) => a.rank - b.rank || a.place.name.length - b.place.name.length).map(({ place }) => place);
}
