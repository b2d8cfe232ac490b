const js = require('@eslint/js');
const globals = require('globals');

module.exports = [
  { ignores: ['adapters/', 'fixtures/', 'target/', '.servers/', 'benches/accuracy/corpora/'] },
  js.configs.recommended,
  { languageOptions: { globals: globals.node } },
];
