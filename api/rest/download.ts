import { open } from 'node:fs/promises';
import type { FastifyReply } from 'fastify';
import { Refusal } from '../../engine/refusal.ts';
import type { Download } from '../contract/download.ts';

export async function sendDownload(reply: FastifyReply, file: Download): Promise<FastifyReply> {
  const body = 'text' in file ? file.text : await streamOf(file.path, reply);
  const plain = file.name.replace(/[^\w.-]/g, '_');
  const disposition = `attachment; filename="${plain}"; filename*=UTF-8''${encodeURIComponent(file.name)}`;
  return reply.type(file.mediaType).header('Content-Disposition', disposition).send(body);
}

async function streamOf(path: string, reply: FastifyReply) {
  const file = await open(path).catch(() => {
    throw new Refusal('NOT_FOUND', 'The file has been removed from the data folder.', 'Render it again.');
  });
  void reply.header('Content-Length', (await file.stat()).size);
  return file.createReadStream();
}
