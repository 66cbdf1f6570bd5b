import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import type { Stage } from './stage.ts';

/** Makes a clip from one of ffmpeg's filter graphs, and gives its path in the library. */
export async function uploadClip(stage: Stage, name: string, graph: string): Promise<string> {
  const options = ['-v', 'error', '-f', 'lavfi', '-i', graph, ...'-c:v mpeg4 -q:v 2 -f avi -'.split(' ')];
  const { stdout } = await promisify(execFile)('ffmpeg', options, { encoding: 'base64', maxBuffer: 30e6 });
  return (await stage.call('upload_media', { name: `${name}.avi`, overwrite: true, base64: stdout })).path;
}
