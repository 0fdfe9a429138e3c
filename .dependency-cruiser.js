// Imports point one way, toward core. Each package may import those listed for it, and only by their entry points.
const mayImport = {
  'packages/core': [],
  'packages/protocol': [],
  'packages/files': ['packages/core'],
  'packages/state': ['packages/core'],
  'packages/connectors': ['packages/core', 'packages/files'],
  'packages/api': ['packages/core'],
  'packages/cep': ['packages/core', 'packages/api'],
  'packages/sql': ['packages/core', 'packages/files', 'packages/api', 'packages/cep', 'packages/connectors'],
  'packages/graph': ['packages/core', 'packages/api'],
  'packages/ml': ['packages/core', 'packages/api'],
  'packages/testing': ['packages/core', 'packages/api', 'packages/connectors', 'packages/runtime'],
  'packages/runtime': ['packages/core', 'packages/files', 'packages/state'],
  'packages/launcher': ['packages/core', 'packages/files', 'packages/runtime'],
  'packages/flink-runner': ['packages/core', 'packages/runtime', 'packages/launcher'],
  'apps/server': [
    'packages/core',
    'packages/files',
    'packages/launcher',
    'packages/protocol',
    'packages/sql',
    'packages/flink-runner',
  ],
  'apps/cli': [
    'packages/core',
    'packages/files',
    'packages/launcher',
    'packages/protocol',
    'packages/sql',
    'packages/flink-runner',
    'apps/server',
  ],
  'apps/dashboard': ['packages/protocol'],
  src: [
    'packages/core',
    'packages/api',
    'packages/cep',
    'packages/graph',
    'packages/ml',
    'packages/sql',
    'packages/connectors',
    'packages/runtime',
    'packages/testing',
  ],
};

export default {
  forbidden: [
    ...Object.entries(mayImport).map(([from, allowed]) => ({
      name: `imports of ${from}`,
      severity: 'error',
      from: { path: `^${from}/` },
      to: {
        path: '^(apps|packages|src)/',
        pathNot: [
          `^${from}/`,
          ...allowed.map((to) => `^${to}/src/(index|[\\w-]+/index|\\w+/public|client|savepoints)\\.ts$`),
        ],
      },
    })),
    {
      name: 'cycles',
      severity: 'error',
      from: {},
      to: { circular: true, viaOnly: { dependencyTypesNot: ['type-only'] } },
    },
    { name: 'unresolved', severity: 'error', from: {}, to: { couldNotResolve: true } },
  ],
  options: {
    doNotFollow: { path: 'node_modules' },
    exclude: { path: '\\.test\\.tsx?$|/test-support/' },
    tsPreCompilationDeps: true,
    enhancedResolveOptions: {
      exportsFields: ['exports'],
      conditionNames: ['import', 'require', 'node', 'default', 'types'],
    },
  },
};
