import { readFileSync } from 'node:fs';
import os from 'node:os';
import { packagePath, VERSION } from '../engine/package.ts';

/** The hardware and versions behind a run's figures, and how busy the machine is. */
export function describeMachine(packages: string[] = []) {
  return {
    cpu: os.cpus()[0]?.model,
    cores: os.availableParallelism(),
    memoryGb: Math.round(os.totalmem() / 1e9),
    system: `${os.type()} ${os.release()} ${os.machine()}`,
    loadAtStart: os.loadavg()[0],
    versions: {
      ledloom: VERSION,
      node: process.versions.node,
      ...Object.fromEntries(packages.map((name) => [name, versionOf(name)])),
    },
  };
}

function versionOf(name: string): string {
  const manifest = readFileSync(packagePath(`node_modules/${name}/package.json`), 'utf8');
  return (JSON.parse(manifest) as { version: string }).version;
}
