import { isBuiltin } from 'node:module';
import { dirname, relative, resolve } from 'node:path';

/**
 * @typedef {{ value: unknown }} Literal
 * @typedef {{ filename: string, report: (problem: { node: Literal, message: string }) => void }} Context
 */

const SCHEMAS = 'engine/(.*[/-])?schema\\.ts$';
const HANDLES = 'workers/((.*/)?handle|runtime|render/contract)\\.ts$';

/** What each folder may import of the project, as patterns of paths from its root. The first match counts. */
const FOLDERS = [
  { files: 'engine/', may: ['engine/'], words: 'engine/' },
  { files: 'workers/', may: ['workers/', 'engine/'], words: 'workers/ and engine/' },
  {
    files: 'api/contract/',
    may: ['api/contract/', SCHEMAS],
    words: "api/contract/ and the engine's schemas",
  },
  {
    files: 'api/client/',
    may: ['api/(client|contract)/', SCHEMAS],
    words: "api/client/, api/contract/ and the engine's schemas",
  },
  { files: 'api/', may: ['api/', 'engine/', HANDLES], words: "api/, engine/ and the workers' handles" },
  { files: 'mcp/', may: ['mcp/', 'api/(client|contract)/'], words: 'mcp/, api/client/ and api/contract/' },
  {
    files: 'console/agent/',
    may: ['console/', 'api/(client|contract)/', 'mcp/(tools/|result|session)'],
    words: "console/, api/client/, api/contract/ and the MCP server's tools",
  },
  {
    files: 'console/',
    may: ['console/', 'api/(client|contract)/', SCHEMAS],
    words: "console/, api/client/, api/contract/ and the engine's schemas",
  },
];

/** Packages and Node modules that some files must do without. */
const BANS = [
  {
    files: 'engine/',
    bans: (/** @type {string} */ name) =>
      /^(dgram|dns|net|tls|https?|http2|ws|undici|fastify|@fastify|koffi|gl)(\/|$)/.test(name),
    reason: 'The engine has no sockets, HTTP or GL; they belong in workers/ and api/.',
  },
  {
    files: 'engine/(?!storage/)',
    bans: (/** @type {string} */ name) => /^fs(\/|$)/.test(name),
    reason: 'In engine/, only storage/ touches files.',
  },
  {
    files: `api/contract/|${SCHEMAS}`,
    bans: isBuiltin,
    reason: 'Browsers load the contract and its schemas.',
  },
];

/** @type {(path: string, pattern: string) => boolean} */
const matches = (path, pattern) => new RegExp(`^(${pattern})`).test(path);

/** @type {(path: string) => string} */
const fromRoot = (path) => relative(resolve(import.meta.dirname, '..'), path).replaceAll('\\', '/');

/** @type {(filename: string, specifier: string) => string | undefined} */
function objection(filename, specifier) {
  const file = fromRoot(filename);
  if (!specifier.startsWith('.')) {
    const name = specifier.replace(/^node:/, '');
    return BANS.find(({ files, bans }) => matches(file, files) && bans(name))?.reason;
  }
  const folder = FOLDERS.find(({ files }) => matches(file, files));
  const target = fromRoot(resolve(dirname(filename), specifier));
  if (!folder || folder.may.some((pattern) => matches(target, pattern))) return undefined;
  return `${folder.files} may import only ${folder.words}, and not ${target}.`;
}

/**
 * Keeps the folders' dependencies pointing one way. It resolves paths, where
 * `no-restricted-imports` compares their spelling, and it sees `import()` too.
 */
const layout = {
  meta: { type: 'problem', schema: [] },
  create: (/** @type {Context} */ context) => ({
    ':matches(ImportDeclaration, ImportExpression, ExportAllDeclaration, ExportNamedDeclaration, TSImportType) > Literal.source'(
      /** @type {Literal} */ node,
    ) {
      const message = objection(context.filename, String(node.value));
      if (message) context.report({ node, message });
    },
  }),
};

export default { meta: { name: 'ledloom' }, rules: { layout } };
