const within = (...folders) => `^(${folders.join('|')})/`;
const LAYERS = ['firmware-logic', 'hal', 'mazes', 'sim-hal', 'hil', 'viewer', 'cli', 'bench', 'test'];

const MAY_IMPORT = {
  hal: ['firmware-logic'],
  mazes: ['firmware-logic'],
  'sim-hal': ['firmware-logic', 'hal', 'mazes'],
  hil: ['firmware-logic', 'hal', 'mazes', 'sim-hal'],
  viewer: ['firmware-logic', 'hal', 'mazes', 'sim-hal'],
  cli: ['firmware-logic', 'hal', 'mazes', 'sim-hal', 'hil'],
};

export default {
  forbidden: [
    {
      name: 'firmware-logic-imports-nothing',
      from: { path: within('firmware-logic') },
      to: { pathNot: within('firmware-logic') },
    },
    ...Object.entries(MAY_IMPORT).map(([layer, allowed]) => ({
      name: `${layer}-imports-only-below`,
      from: { path: within(layer) },
      to: { path: within(...LAYERS), pathNot: within(layer, ...allowed) },
    })),
    {
      name: 'viewer-is-browser-safe',
      from: { path: '^viewer/main' },
      to: { path: '^(hal/serial|mazes/node)/', reachable: true },
    },
    {
      name: 'package-needs-no-dev-dependency',
      from: { pathNot: within('viewer') },
      to: { dependencyTypes: ['npm-dev', 'npm-no-pkg'], dependencyTypesNot: ['type-only'] },
    },
    { name: 'no-cycles', from: {}, to: { circular: true, viaOnly: { dependencyTypesNot: ['type-only'] } } },
  ].map((rule) => ({ ...rule, severity: 'error' })),
  options: {
    doNotFollow: { path: 'node_modules' },
    tsPreCompilationDeps: true,
    enhancedResolveOptions: { exportsFields: ['exports'], conditionNames: ['import', 'node', 'default'] },
  },
};
