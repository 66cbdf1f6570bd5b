import type { Command } from 'commander';
import { notEmpty } from '../arguments.ts';
import type { TokenFlags } from './run.ts';

export function addTokenCommands(program: Command): void {
  const token = program
    .command('token')
    .description("make, list and revoke a data folder's access tokens, whether or not its engine runs")
    .option('--data <folder>', "as given to serve (default: this user's data folder)", notEmpty)
    .configureHelp({ showGlobalOptions: true });
  const add = (name: 'create' | 'list' | 'revoke', description: string) => {
    const command: Command = token.command(name).description(description);
    return command.action(async () =>
      (await import('./run.ts'))[name]({ name: command.args[0], ...command.optsWithGlobals<TokenFlags>() }),
    );
  };
  add('create', 'make a token, and print its secret this once')
    .requiredOption('--name <name>', 'who or what holds it; the audit log shows this')
    .requiredOption('--scopes <list>', 'any of read,control,configure,live');
  add('list', 'list the tokens');
  add('revoke', 'end a token at once').argument('[name]').option('--name <name>', 'the same as the argument');
}
