import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import tseslint from 'typescript-eslint';

/** Imports point one way: cli to server and importer, and those to engine. */
function mayNotImport(folder, others) {
  const patterns = [
    { regex: `^(\\.\\./)+(${[...others, 'bench', 'test'].join('|')})/`, message: 'See docs/architecture.md.' },
  ];
  return { files: [`${folder}/**`], rules: { 'no-restricted-imports': ['error', { patterns }] } };
}

export default defineConfig(
  { ignores: ['dist'] },
  js.configs.recommended,
  { files: ['test/**', '*.config.ts'], extends: [tseslint.configs.recommended] },
  {
    files: ['index.ts', '{engine,importer,server,cli,bench}/**/*.ts'],
    extends: [tseslint.configs.strictTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      '@typescript-eslint/restrict-template-expressions': ['error', { allowNumber: true }],
    },
  },
  mayNotImport('engine', ['importer', 'server', 'cli']),
  mayNotImport('importer', ['server', 'cli']),
  mayNotImport('server', ['importer', 'cli']),
  mayNotImport('cli', []),
);
