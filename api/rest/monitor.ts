import type { FastifyInstance, FastifyRequest } from 'fastify';
import { type Admit, tokenIn } from '../access/gate.ts';
import { requireScopes } from '../access/rules.ts';
import type { Api } from '../api.ts';
import { HEALTH_ROUTE } from '../contract/monitor.ts';
import { API_PREFIX } from '../contract/operation.ts';
import { createMetrics } from '../monitor/metrics.ts';
import type { Caller } from '../wrapper/caller.ts';

/** It exists for one request to the health route, and so can read nothing else. */
export const PROBE: Caller = { surface: 'rest', name: 'probe', scopes: ['read'] };

/**
 * A load balancer or a container's probe has no token, and gives any Host or none. It may ask for health, which
 * says nothing of the show. A wrong token and another site's page are refused there as everywhere.
 */
export function admitOrProbe(admit: Admit, { raw, routeOptions }: FastifyRequest): Caller {
  try {
    return admit(raw);
  } catch (refusal) {
    const asksForHealth = routeOptions.url === API_PREFIX + HEALTH_ROUTE;
    if (asksForHealth && tokenIn(raw) === undefined && raw.headers.origin === undefined) return PROBE;
    throw refusal;
  }
}

export function addMetrics(app: FastifyInstance, api: Api, openSockets: () => number): void {
  const metrics = createMetrics(api, openSockets);
  app.get('/metrics', async (request, reply) => {
    requireScopes(request.getDecorator<Caller>('caller'), ['read'], 'Reading the metrics');
    return reply.type(metrics.contentType).send(await metrics.metrics());
  });
}
