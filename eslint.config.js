import js from '@eslint/js';
import { defineConfig, globalIgnores } from 'eslint/config';
import tseslint from 'typescript-eslint';
import { layoutRule } from './scripts/layout-rule.js';

export default defineConfig(
  globalIgnores(['dist', 'bench/results']),
  js.configs.recommended,
  tseslint.configs.recommended,
  {
    plugins: { ledloom: { rules: { layout: layoutRule } } },
    rules: {
      'ledloom/layout': 'error',
      'max-lines': ['error', 400],
      eqeqeq: ['error', 'smart'],
      '@typescript-eslint/no-unused-vars': ['error', { argsIgnorePattern: '^_', ignoreRestSiblings: true }],
    },
  },
  {
    files: ['**/*.ts', 'scripts/**/*.js'],
    ignores: ['test/**'],
    extends: [tseslint.configs.recommendedTypeCheckedOnly],
    languageOptions: { parserOptions: { projectService: true, tsconfigRootDir: import.meta.dirname } },
    // tsc reports unknown names, and knows Node's globals.
    rules: { 'no-undef': 'off' },
  },
  {
    files: ['engine/**'],
    rules: { 'no-restricted-globals': ['error', 'fetch', 'WebSocket', 'EventSource'] },
  },
);
