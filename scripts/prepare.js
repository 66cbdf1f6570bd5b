// npm runs this before it packs the project, and when it installs it from a git URL. It leaves the system alone.
import { build } from './build.js';
import { runOrFail } from './commands.js';

build();
runOrFail('node node_modules/typescript/bin/tsc -p embed/tsconfig.types.json');
