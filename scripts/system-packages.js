import { spawnSync } from 'node:child_process';
import { onPath, run } from './commands.js';

/** @type {{ name: import('./system-needs.js').Manager, refresh?: string, install: string }[]} */
const MANAGERS = [
  { name: 'apt-get', refresh: 'apt-get update', install: 'apt-get install -y --no-install-recommends' },
  { name: 'dnf', install: 'dnf install -y' },
  { name: 'pacman', install: 'pacman -S --needed --noconfirm' },
  { name: 'zypper', install: 'zypper --non-interactive install' },
  { name: 'apk', install: 'apk add' },
];

/**
 * Installs the needs that are missing, as root or through a sudo that asks for no password.
 * @param {import('./system-needs.js').Need[]} needs
 * @returns {string | undefined} What the user must do, if something is still missing.
 */
export function installSystemPackages(needs) {
  const manager = MANAGERS.find(({ name }) => onPath(name));
  const missing = needs.filter((need) => !need.present() && (!manager || manager.name in need.packages));
  if (missing.length === 0) return undefined;
  const names = missing.map((need) => need.name).join(', ');
  if (!manager) return `This machine lacks ${names}. Install with your system's package manager.`;

  const packages = new Set(missing.flatMap((need) => need.packages[manager.name]?.split(' ') ?? []));
  const before = missing.flatMap((need) => need.before?.[manager.name] ?? []);
  const commands = [manager.refresh ?? [], before, `${manager.install} ${[...packages].join(' ')}`].flat();
  const isRoot = process.getuid?.() === 0;
  if (isRoot || spawnSync('sudo', ['-n', 'true']).status === 0) {
    console.error(`Installing ${names}…`);
    // One dead repository fails a refresh, and the install may work all the same.
    for (const command of commands) {
      run(`${isRoot ? '' : 'sudo -n '}env DEBIAN_FRONTEND=noninteractive ${command}`);
    }
    if (missing.every((need) => need.present())) return undefined;
  }
  const typed = commands.map((command) => (isRoot ? command : `sudo ${command}`)).join(' && ');
  return `This machine lacks ${names}. To install, run:\n\n  ${typed}\n`;
}
