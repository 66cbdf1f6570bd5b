import type { ClientErrorCode } from '../../api/client/client.ts';

export const ERROR_ADVICE: Record<ClientErrorCode, string> = {
  VALIDATION_FAILED:
    'A field is unknown, missing or out of range. errors names it; describe_api_operation gives the schema.',
  NOT_FOUND: 'An id, number or path names nothing. List the things of that kind, and copy it from there.',
  CONFLICT:
    'A name or number is taken, or the thing is in use. The hint names the field that overrides this, if any.',
  UNAUTHORIZED: 'The token is missing, wrong or revoked. The operator makes one with `ledloom token create`.',
  FORBIDDEN:
    'The token lacks the scope, or this server is read-only; get_status says which. Only the operator can change that.',
  PRECONDITION_FAILED:
    'Someone changed it after you read it. Read it again, check that your edit still fits, and send the new etag as ifMatch.',
  PATCH_CONFLICT:
    'Two fixtures would share channels, or two outputs a universe and a destination. list_fixtures shows what is taken.',
  SHOW_RUNNING:
    'A show is running and you lack the live scope. Read and use preview_look meanwhile, or ask the operator.',
  NO_SHOW_OPEN:
    'The show was closed or could not be opened. See the warnings of get_status, then list_shows and open_show.',
  SHOW_NOT_READY:
    'A show or the rig is loading. Try again in a moment, and see the warnings of get_status if it lasts.',
  MAIN_THREAD_TIMEOUT:
    'The write waited too long for its turn and was not applied. It is safe to send again.',
  SHADER_REJECTED:
    'The shader does not compile or is too slow. The detail gives the line; see the guide write-a-shader.',
  LIMIT_EXCEEDED: 'The request is over a limit, which the detail states. Split it up.',
  RENDERER_UNAVAILABLE:
    'The renderer is stuck or restarting. Try again, and switch to a lighter look if it lasts.',
  FRAME_LOOP_STALLED:
    'No frames are flowing. get_status and list_log say why; tell the operator if it lasts.',
  STORAGE_FAILED:
    'The data folder could not be written, so nothing changed. The operator must free space or mend its permissions.',
  INTERNAL_ERROR: 'This is a fault in Ledloom. Describe the call with send_feedback.',
  ENGINE_UNREACHABLE:
    'Nothing answered in time. The operator starts the engine with `ledloom serve`. Read the state before repeating a write.',
  NOT_LEDLOOM:
    "Another program answers at the engine's address. Give this server the address that `ledloom serve` printed, with --url.",
  ENDPOINT_NOT_AVAILABLE:
    'The engine is older than this server. get_status gives both versions; the operator should update it.',
};
