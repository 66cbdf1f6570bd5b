import { writeFileSync } from 'node:fs';
import { packagePath } from '../engine/package.ts';
import { referencePage } from './page.ts';

const path = packagePath('docs/reference.md');
writeFileSync(path, referencePage());
console.log(`Written to ${path}`);
