import js from '@eslint/js';
import { defineConfig, globalIgnores } from 'eslint/config';
import typescript from 'typescript-eslint';

const tests = ['**/*.test.{ts,tsx}', '**/test-support/**', 'test/**', 'e2e/**'];

export default defineConfig(
  globalIgnores(['**/dist', '.cache', '.millrace', 'test-results', 'playwright-report']),
  js.configs.recommended,
  typescript.configs.recommended,
  {
    files: ['**/*.{ts,tsx}'],
    ignores: tests,
    extends: [typescript.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      '@typescript-eslint/switch-exhaustiveness-check': ['error', { considerDefaultExhaustiveForUnions: true }],
      'no-restricted-syntax': [
        'error',
        {
          selector: 'ExportNamedDeclaration > VariableDeclaration[kind!=const]',
          message: 'The build copies exports once (scripts/seal-module.ts), so importers would not see a change.',
        },
      ],
    },
  },
  { files: tests, rules: { '@typescript-eslint/no-explicit-any': 'off' } },
);
