const js = require('@eslint/js');
const globals = require('globals');

module.exports = [
  { ignores: ['adapters/', 'fixtures/', 'target/', '.servers/', 'benches/accuracy/corpora/', 'src/view/vendor/'] },
  js.configs.recommended,
  { languageOptions: { globals: globals.node } },
  {
    files: ['src/view/page/*.js', 'tests/export/*.js'],
    languageOptions: { globals: { ...globals.browser, cytoscape: 'readonly', mermaid: 'readonly' } },
  },
];
