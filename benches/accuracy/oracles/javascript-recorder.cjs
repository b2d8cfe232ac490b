// Preloaded into each process of a test run by javascript.mjs. It appends one JSON line for each new thing that it sees.
const { openSync, writeSync } = require('node:fs');

const log = openSync(process.env.ORACLE_LOG, 'a');
const write = (record) => writeSync(log, `${JSON.stringify(record)}\n`);
const NO_ARGUMENTS = Object.freeze([]);
const FRAMES = 6;
const entered = []; // site -> the functions whose entry after it is on record
let lastSite = 0;

/** Is spread as the last argument of each call, so it runs just before the callee does. */
function at(site) {
  lastSite = site;
  if (!entered[site]) {
    entered[site] = new Set();
    write({ site });
  }
  return NO_ARGUMENTS;
}

/** The frames below the function that has called `enter`. A stack is slow to take, so `enter` asks once for each site. */
function callers() {
  const { prepareStackTrace, stackTraceLimit } = Error;
  const holder = {};
  Object.assign(Error, { prepareStackTrace: (_, frames) => frames, stackTraceLimit: FRAMES });
  Error.captureStackTrace(holder, enter);
  const frames = holder.stack.slice(1);
  Object.assign(Error, { prepareStackTrace, stackTraceLimit });
  return frames.map((frame) => ({ path: frame.getFileName(), line: frame.getLineNumber(), constructs: frame.isConstructor() }));
}

/** The corpus functions of an object and of each prototype above it. A function's text tells which one it is. */
function lineage(object) {
  if (Object(object) !== object) return [];
  const own = Object.values(Object.getOwnPropertyDescriptors(object))
    .filter(({ value }) => typeof value === 'function')
    .flatMap(({ value }) => /\$oracle\.enter\((\d+)/.exec(Function.prototype.toString.call(value))?.slice(1).map(Number) ?? []);
  return [own, ...lineage(Object.getPrototypeOf(object))].filter((link) => link.length);
}

/** Opens each listed function. */
function enter(callee, receiver) {
  const seen = (entered[lastSite] ??= new Set());
  if (seen.has(callee)) return;
  seen.add(callee);
  write({ site: lastSite, callee, frames: callers(), lineage: lineage(receiver) });
}

Object.defineProperty(globalThis, '$oracle', { value: { at, enter } }); // not enumerable, since tests look for leaks
