import { Refusal } from '../../refusal.ts';

export function shaderRejected(detail: string): Refusal {
  return new Refusal('SHADER_REJECTED', detail, 'Correct the shader and send it again.', [
    { path: 'source', message: detail },
  ]);
}
