import js from '@eslint/js';
import { defineConfig, globalIgnores } from 'eslint/config';
import reactHooks from 'eslint-plugin-react-hooks';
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
    files: ['**/*.ts', '**/*.tsx', 'scripts/**/*.js'],
    ignores: ['test/**'],
    extends: [tseslint.configs.recommendedTypeCheckedOnly],
    languageOptions: { parserOptions: { projectService: true, tsconfigRootDir: import.meta.dirname } },
    // tsc reports unknown names, and knows Node's globals.
    rules: { 'no-undef': 'off' },
  },
  {
    files: ['console/**/*.{ts,tsx}'],
    plugins: { 'react-hooks': reactHooks },
    rules: {
      'react-hooks/rules-of-hooks': 'error',
      'react-hooks/exhaustive-deps': 'error',
      'no-restricted-syntax': [
        'error',
        {
          selector: '[name=/^(dangerouslySetInnerHTML|innerHTML|outerHTML|insertAdjacentHTML)$/]',
          message: "Users' text is always shown as text.",
        },
      ],
    },
  },
  {
    files: ['engine/**'],
    rules: { 'no-restricted-globals': ['error', 'fetch', 'WebSocket', 'EventSource'] },
  },
);
