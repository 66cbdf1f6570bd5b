import { Refusal } from '../../refusal.ts';

export function shaderRejected(detail: string, hint = 'Correct the shader and send it again.'): Refusal {
  return new Refusal('SHADER_REJECTED', detail, hint, [{ path: 'source', message: detail }]);
}
