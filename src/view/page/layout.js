// Places boxes on a grid that fits the screen. A force or layered layout would have to shrink the labels to fit.

/** @typedef {{ x: number, y: number }} Point */

export const BOX = { width: 176, height: 38 };
const COLUMN_WIDTH = 224;
const ROW_HEIGHT = 58;
const ROUNDS = 8;
// In pixels of line that would be as bad.
const COST_BEHIND_BOX = 900;
const COST_BACKWARDS = 220;
const COST_UPRIGHT = 90;

/**
 * Swaps cells while that shortens the lines, turns them to the right or takes them from behind a box.
 * @param {number} count @param {[from: number, to: number][]} lines @param {number} width @param {number} height
 * @returns {Point[]}
 */
export function arrange(count, lines, width, height) {
  const cells = grid(count, width, height);
  const linked = new Set(lines.flat());
  /** @param {number} box */
  const costAt = (box) => {
    if (box >= count) return 0;
    const here = cells[box];
    // A slight pull keeps the picture together, and leaves its middle to the boxes with lines.
    let cost = Math.hypot(here.x, here.y) * (linked.has(box) ? 0.3 : 0.1);
    for (const [from, to] of lines) {
      if (from === box || to === box) cost += costOfLine(from, to, cells, count);
      else if (passesBehind(cells[from], cells[to], here)) cost += COST_BEHIND_BOX;
    }
    return cost;
  };
  for (let round = 0, hasImproved = true; round < ROUNDS && hasImproved; round++) {
    hasImproved = false;
    for (let a = 0; a < count; a++) {
      for (let b = a + 1; b < cells.length; b++) {
        const before = costAt(a) + costAt(b);
        [cells[a], cells[b]] = [cells[b], cells[a]];
        if (costAt(a) + costAt(b) < before - 1) hasImproved = true;
        else [cells[a], cells[b]] = [cells[b], cells[a]];
      }
    }
  }
  return cells.slice(0, count);
}

/**
 * Box 0 in the middle, those with a line to it on its left, and the rest on its right.
 * @param {number} count @param {[from: number, to: number][]} lines @returns {Point[]}
 */
export function arrangeAround(count, lines) {
  const users = new Set(lines.map(([from]) => from));
  const sides = Array.from({ length: count }, (_, box) => (box === 0 ? 0 : users.has(box) ? -1 : 1));
  return sides.map((side, box) => {
    const above = sides.slice(0, box).filter((other) => other === side).length;
    const all = sides.filter((other) => other === side).length;
    return { x: side * 1.6 * COLUMN_WIDTH, y: (above - (all - 1) / 2) * ROW_HEIGHT };
  });
}

/**
 * Where a line leaves a box, from the box's middle.
 * @param {Point} box @param {Point} other @param {number} shift To the line's right, clear of one that comes back.
 * @param {boolean} isFromSide Keeps a fan of lines clear of the boxes above and below.
 * @returns {Point}
 */
export function exitOf(box, other, shift, isFromSide) {
  const dx = other.x - box.x;
  const dy = other.y - box.y;
  if (isFromSide) return { x: (Math.sign(dx) * BOX.width) / 2, y: dy / 24 + shift * Math.sign(dx) };
  const length = Math.hypot(dx, dy);
  const x = (-dy / length) * shift;
  const y = (dx / length) * shift;
  const share = Math.min(
    (BOX.width / 2 - Math.sign(dx) * x) / Math.abs(dx),
    (BOX.height / 2 - Math.sign(dy) * y) / Math.abs(dy),
  );
  return { x: x + share * dx, y: y + share * dy };
}

/** Around the origin, nearest first. @param {number} count @param {number} width @param {number} height @returns {Point[]} */
function grid(count, width, height) {
  const columns = Math.min(Math.max(Math.floor(width / COLUMN_WIDTH), 3), 6);
  const rows = Math.max(
    Math.min(Math.floor(height / ROW_HEIGHT) - 1, Math.ceil(count / 2) + 3),
    Math.ceil(count / columns),
  );
  const columnWidth = Math.max(COLUMN_WIDTH, (width - BOX.width - 48) / (columns - 1));
  const rowHeight = Math.min(Math.max(ROW_HEIGHT, (height - 48) / rows), 2 * ROW_HEIGHT);
  const cells = Array.from({ length: columns * rows }, (_, cell) => {
    const column = cell % columns;
    // Every other column is half a row lower, which lets level lines pass between its boxes.
    const row = Math.floor(cell / columns) + (column % 2) / 2;
    return { x: (column - (columns - 1) / 2) * columnWidth, y: (row - rows / 2) * rowHeight };
  });
  return cells.sort((a, b) => Math.hypot(a.x, a.y) - Math.hypot(b.x, b.y));
}

/** @param {number} from @param {number} to @param {Point[]} cells @param {number} count @returns {number} */
function costOfLine(from, to, cells, count) {
  const start = cells[from];
  const end = cells[to];
  let cost = Math.hypot(end.x - start.x, end.y - start.y);
  if (end.x <= start.x) cost += end.x === start.x ? COST_UPRIGHT : COST_BACKWARDS;
  for (let box = 0; box < count; box++) {
    if (box !== from && box !== to && passesBehind(start, end, cells[box])) cost += COST_BEHIND_BOX;
  }
  return cost;
}

/** @param {Point} start @param {Point} end @param {Point} box @returns {boolean} */
function passesBehind(start, end, box) {
  const dx = end.x - start.x;
  const dy = end.y - start.y;
  const x = box.x - (start.x + end.x) / 2;
  const y = box.y - (start.y + end.y) / 2;
  return (
    2 * Math.abs(x) < Math.abs(dx) + BOX.width &&
    2 * Math.abs(y) < Math.abs(dy) + BOX.height &&
    2 * Math.abs(x * dy - y * dx) < BOX.width * Math.abs(dy) + BOX.height * Math.abs(dx)
  );
}
