import type { Command } from 'commander';
import { decimal, notEmpty, size } from '../arguments.ts';
import type { RenderFlags } from './run.ts';

export function addRenderCommand(program: Command): void {
  program
    .command('render')
    .description(
      'render a shader file, a cue or a page to PNG, GIF, MP4 or FSEQ, with or without an engine running',
    )
    .argument('[shader]', 'a shader file')
    .requiredOption('-o, --out <file>', 'ending in .png, .gif, .mp4 or .fseq', notEmpty)
    .option('--cue <number>', 'a cue, with its follow-ons', decimal)
    .option('--page <name>', "a page's cues in order", notEmpty)
    .option('--data <folder>', "as given to serve (default for cues, pages and FSEQ: this user's)", notEmpty)
    .option('--show <name>', 'a show of that folder (default: the one that is open)', notEmpty)
    .option('--parameters <json>', "the shader's, as in '{\"scale\": 2}'")
    .option('--seconds <length>', 'default: until the last cue has been held', decimal)
    .option(
      '--start <seconds>',
      'the first frame (default: 0, or for a PNG a second after the fade)',
      decimal,
    )
    .option('--hold <seconds>', 'how long a cue with no follow-on stays after its fade (default: 5)', decimal)
    .option('--fade <seconds>', "replaces the first cue's fade, which is from black", decimal)
    .option('--fps <rate>', "default: 25 for GIF, 30 for MP4, the canvas's for FSEQ", decimal)
    .option('--canvas <size>', "the size that shaders draw at (default: the rig's, or 512x288)", size)
    .option('--width <pixels>', "of the file (default: the canvas's)", decimal)
    .option('--height <pixels>', 'default: follows the width', decimal)
    .option('--bpm <tempo>', 'default: the live tempo, or 120', decimal)
    .option('--force', 'replace the file if it exists')
    .option('--software', 'render on the CPU even if there is a GPU')
    .action(async (shader: string | undefined, flags: RenderFlags) =>
      (await import('./run.ts')).runRender(shader, flags),
    );
}
