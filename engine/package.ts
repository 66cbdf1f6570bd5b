import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';

// The package refers to itself by name, which resolves alike from source, from dist and once installed.
const require = createRequire(import.meta.url);
const root = dirname(require.resolve('ledloom/package.json'));

const { version, engines } = require('ledloom/package.json') as {
  version: string;
  engines?: { node: string };
};

export const VERSION = version;
export const OLDEST_NODE = Number(engines?.node.replace('>=', ''));

/** A path inside the package, such as `shaders` or a worker's built entry file. */
export function packagePath(relativePath: string): string {
  return join(root, relativePath);
}

/** The command that runs this copy of `ledloom`, whatever the caller's PATH. */
export const THIS_LEDLOOM: [string, string] = [process.execPath, packagePath('dist/cli/main.js')];
