// Call-graph truth for a JavaScript package, from the calls that its own test suite really makes.
//
//   node javascript.mjs CORPUS_DIR PACKAGE_DIR "corpus label" OUT.json.gz TEST_COMMAND...
//
// PACKAGE_DIR is a scratch copy of the whole package: instrumented copies of the corpus's files overwrite its own, and
// the command runs there. It may compile them in place if it keeps their lines, as sucrase does.
// The `acorn` package must be installed above this file or be on NODE_PATH.
//
// A function expression is listed if it is a property, is assigned to one, or is bound to a name at top level.
// A caller is judged if every call in it that bears a corpus function's name was seen to run.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { createRequire } from 'node:module';
import os from 'node:os';
import path from 'node:path';
import zlib from 'node:zlib';

const require = createRequire(import.meta.url);
const acorn = require('acorn');
const [corpus, scratch, label, out, ...command] = process.argv.slice(2);
if (!command.length) throw new Error('usage: node javascript.mjs CORPUS_DIR PACKAGE_DIR "corpus label" OUT.json.gz TEST_COMMAND...');

const root = fs.realpathSync(scratch);
const RANK = ['direct', 'dispatch', 'indirect', 'implicit'];
const MODULE = '<module>';
/** The methods that the language calls by itself. */
const PROTOCOL = new Set(['toString', 'valueOf', 'toJSON', 'then', 'next', 'return', 'iterator', 'asyncIterator', 'toPrimitive']);

const functions = []; // { file, name, first, last, kind, calls, mentions }
const sites = [undefined]; // the written calls; 0 stands for the time before any
const classes = new Set(); // their names

const isNode = (value) => typeof value?.type === 'string';
const children = (node) => Object.values(node).flat().filter(isNode);
const unwrap = (node) => (['ParenthesizedExpression', 'ChainExpression'].includes(node.type) ? unwrap(node.expression) : node);
const isMember = (node) => node.type === 'MemberExpression';

/** The last name of `a`, `a.b` or `a['b']`. */
function lastName(node) {
  if (!isMember(node)) return node.name;
  return node.computed ? (typeof node.property.value === 'string' ? node.property.value : undefined) : node.property.name;
}

/** The name that a function or class is bound to by the nodes around it, innermost first, if that makes it listed. */
function boundName(node, [parent, ...outer]) {
  if (node.type.endsWith('Declaration')) return node.id?.name;
  if (parent.type === 'ParenthesizedExpression') return boundName(node, outer);
  if (parent.value === node) return parent.computed ? lastName(parent.key) : (parent.key.name ?? String(parent.key.value));
  const topLevel = !outer.some((around) => around.type.includes('Function'));
  if (parent.type === 'VariableDeclarator') return topLevel ? parent.id.name : undefined;
  if (parent.type !== 'AssignmentExpression') return undefined;
  if (lastName(parent.left) === 'exports') return node.id?.name ?? boundName(parent, outer);
  return topLevel || isMember(parent.left) ? lastName(parent.left) : undefined;
}

function addFunction(file, name, { loc }, kind) {
  return functions.push({ file, name, first: loc.start.line, last: loc.end.line, kind, calls: [], mentions: new Set() }) - 1;
}

/** The expression that a call names: `f` in `f()`, `f.call()` and `f.apply()`. */
function calledIn(call) {
  const callee = unwrap(call.callee);
  const borrows = isMember(callee) && ['call', 'apply'].includes(lastName(callee));
  return borrows ? [unwrap(callee.object), callee] : [callee];
}

function parse(text) {
  const options = { ecmaVersion: 'latest', locations: true, preserveParens: true, allowReturnOutsideFunction: true };
  try {
    return acorn.parse(text, { ...options, sourceType: 'script' });
  } catch {
    return acorn.parse(text, { ...options, sourceType: 'module' });
  }
}

/** Lists the functions and calls of a file, and returns its text with the recorder's hooks. No line moves. */
function instrument(file, text) {
  const insertions = [];
  const called = new Set();

  function hookFunction(node, around) {
    const member = around[0].value === node ? around[0] : undefined;
    const describes = member && around[2].callee && lastName(around[2].callee) === 'defineProperty';
    const kind = describes ? member.key.name : member?.kind;
    const name = kind === 'constructor' ? (around[2].id?.name ?? boundName(around[2], around.slice(3))) : boundName(node, around);
    if (!name) return undefined;
    const index = addFunction(file, name, member ?? node, node.generator ? 'generator' : kind);
    // A derived constructor may not touch `this` yet, and an arrow function has none of its own.
    const hook = `$oracle.enter(${index}${kind === 'constructor' || node.type.startsWith('Arrow') ? '' : ', this'})`;
    if (node.expression) insertions.push([node.body.start, `(${hook}, `], [node.body.end, ')']);
    else insertions.push([node.body.body.findLast((statement) => statement.directive)?.end ?? node.body.start + 1, `;${hook};`]);
    return index;
  }

  function hookCall(node, caller) {
    const [callee, borrowed] = calledIn(node);
    for (const part of [callee, borrowed]) called.add(part).add(part?.property);
    const receiver = isMember(callee) ? unwrap(callee.object) : undefined;
    const site = {
      caller,
      names: [callee, borrowed].filter(Boolean).map(lastName),
      own: receiver?.type === 'ThisExpression' || receiver?.name === 'self',
      // The receiver's class plays no part in `super.f()` or `Base.prototype.f.call(this)`.
      fixed: !receiver || receiver.type === 'Super' || lastName(receiver) === 'prototype' || node.type === 'NewExpression',
      constructs: node.type === 'NewExpression' || callee.type === 'Super',
      isSuper: callee.type === 'Super',
      first: node.loc.start.line,
      last: node.loc.end.line,
    };
    functions[caller].calls.push(site);
    if (callee.name === 'eval') return; // a spread would take its scope away
    const hook = `...$oracle.at(${sites.push(site) - 1})`;
    if (node.arguments.length) insertions.push([node.arguments.at(-1).end, `, ${hook}`]);
    else insertions.push(node.callee.end === node.end ? [node.end, `(${hook})`] : [node.end - 1, hook]);
  }

  function visit(node, around, outer) {
    const mark = insertions.length;
    const current = (node.type.includes('Function') ? hookFunction(node, around) : undefined) ?? outer;
    if (node.type === 'CallExpression' || node.type === 'NewExpression') hookCall(node, current);
    if (node.type.startsWith('Class') && node.id) classes.add(node.id.name);
    const declares = [around[0]?.id, around[0]?.shorthand ? undefined : around[0]?.key].includes(node);
    if (node.type === 'Identifier' && !called.has(node) && !declares) functions[current].mentions.add(node.name);
    // Where insertions meet, a node's closing text goes after that of its children.
    const closing = insertions.length > mark ? insertions.splice(-1) : [];
    for (const child of children(node)) visit(child, [node, ...around], current);
    insertions.push(...closing);
  }

  const program = parse(text);
  visit(program, [], addFunction(file, MODULE, { loc: { start: { line: 1 }, end: program.loc.end } }));
  let done = 0;
  const pieces = insertions.toSorted(([a], [b]) => a - b).map(([position, added]) => text.slice(done, (done = position)) + added);
  return pieces.join('') + text.slice(done);
}

/** Runs the tests, and returns what the recorder saw. */
function record() {
  const work = fs.mkdtempSync(path.join(os.tmpdir(), 'oracle-'));
  const log = path.join(work, 'log');
  const preload = `--require ${JSON.stringify(require.resolve('./javascript-recorder.cjs'))}`;
  spawnSync(command[0], command.slice(1), { cwd: root, stdio: 'inherit', env: { ...process.env, NODE_OPTIONS: preload, ORACLE_LOG: log } });
  const lines = new Set(fs.readFileSync(log, 'utf8').split('\n').filter(Boolean));
  fs.rmSync(work, { recursive: true });
  return [...lines].map((line) => JSON.parse(line));
}

const files = fs.readdirSync(corpus, { recursive: true }).filter((file) => /\.[cm]?js$/.test(file)).toSorted();
for (const file of files) {
  fs.writeFileSync(path.join(root, file), instrument(file, fs.readFileSync(path.join(corpus, file), 'utf8')));
}
const records = record();
const entries = records.filter((entry) => entry.frames);
const ran = new Set(records.map((entry) => sites[entry.site]));
const indices = [...functions.keys()];
const named = (name) => indices.filter((index) => functions[index].name === name);

// A class is known by the functions of its prototype. Each method has its class's chain, itself first.
const chains = [...new Set(entries.map((entry) => JSON.stringify(entry.lineage)))].map((text) => JSON.parse(text));
const holds = (chain, method) => chain.some((link) => link.includes(method));
const ancestry = (method) => chains.flatMap((chain) => (holds(chain, method) ? chain.slice(chain.findLastIndex((link) => link.includes(method))) : []));
const ancestors = indices.map((method) => new Set(ancestry(method).flat()));

/** The methods of the same name on classes that share a corpus ancestor or descendant with this one's class. */
function family(method) {
  const related = new Set(chains.filter((chain) => holds(chain, method)).flat(2));
  return named(functions[method].name).filter((other) => other !== method && [...ancestors[other]].some((f) => related.has(f)));
}

const fileOf = (frame) => frame.path && path.relative(root, frame.path.replace(/^file:\/\//, ''));
const covers = (span, file, frame) => file === fileOf(frame) && span.first <= frame.line && frame.line <= span.last;

function classify(site, callee) {
  const { name, kind } = functions[callee];
  if (kind === 'get' || kind === 'set') return 'implicit';
  if (site.isSuper) return 'direct';
  if (!site.names.includes(name)) {
    const inherits = kind === 'constructor' && site.constructs && classes.has(site.names[0]);
    return inherits ? 'direct' : PROTOCOL.has(name) ? 'implicit' : 'indirect';
  }
  const inherited = site.fixed || (site.own && ancestors[site.caller].has(callee));
  return !inherited && named(name).some((other) => other !== callee && ancestors[callee].has(other)) ? 'dispatch' : 'direct';
}

/** The caller and the class of a recorded entry, unless a test or a library made the call. */
function attribute({ site: index, callee, frames }) {
  const { name, kind } = functions[callee];
  const last = sites[index];
  const isAtLast = (frame) => last && covers(last, functions[last.caller].file, frame);
  // A class without a constructor has a frame of its own on the way to its parent's.
  const through = kind === 'constructor' && last?.constructs ? frames.findIndex((frame) => isAtLast(frame) || !frame.constructs) : 0;
  if (frames[through] && isAtLast(frames[through])) return [last.caller, classify(last, callee)];
  const frame = frames.find((candidate) => candidate.path); // the others are built-in functions
  const caller = frame && indices.findLast((i) => covers(functions[i], functions[i].file, frame));
  if (caller === undefined) return undefined;
  // A default value or a field's initialiser has made a call since the site was marked.
  const site = functions[caller].calls.find((call) => call.names.includes(name) && covers(call, functions[caller].file, frame));
  if (site && frame === frames[0]) return [caller, classify(site, callee)];
  return [caller, kind === 'get' || kind === 'set' || PROTOCOL.has(name) ? 'implicit' : 'indirect'];
}

const required = new Map(); // "caller,callee" -> class
const allowed = new Set();
for (const entry of entries) {
  const [caller, kind] = attribute(entry) ?? [];
  if (!kind || functions[entry.callee].kind === 'generator') continue; // its body starts at `next`, not at the call
  const pair = `${caller},${entry.callee}`;
  if (!required.has(pair) || RANK.indexOf(kind) < RANK.indexOf(required.get(pair))) required.set(pair, kind);
}
const numbers = (pair) => pair.split(',').map(Number);
for (const [caller, callee] of [...required.keys()].map(numbers)) {
  for (const other of family(callee)) allowed.add(`${caller},${other}`);
}

const isKnown = (call) => ran.has(call) || !(call.constructs || call.names.some((name) => named(name).length));
const judged = indices.filter((i) => functions[i].name !== MODULE && functions[i].calls.length && functions[i].calls.every(isKnown));
for (const caller of judged) {
  const { mentions, calls } = functions[caller];
  const generators = calls.flatMap((call) => call.names.flatMap(named)).filter((i) => functions[i].kind === 'generator');
  for (const other of [...[...mentions].flatMap(named), ...generators]) allowed.add(`${caller},${other}`);
}

const inOrder = (pairs) => pairs.toSorted((a, b) => a[0] - b[0] || a[1] - b[1]);
const truth = {
  corpus: label,
  language: 'javascript',
  oracle: `the calls that Node.js ${process.versions.node} made while running the package's own tests`,
  functions: functions.map(({ file, name, first, last }) => [file, name, first, last]),
  required: inOrder([...required].map(([pair, kind]) => [...numbers(pair), kind])),
  allowed: inOrder([...allowed].filter((pair) => !required.has(pair)).map(numbers).filter(([caller]) => judged.includes(caller))),
  judged,
};
fs.writeFileSync(out, zlib.gzipSync(JSON.stringify(truth)));
