/** The ways in that a client may name. Doing so never adds a right. */
export const CLIENT_SURFACES = ['mcp', 'cli', 'console'] as const;
export type ClientSurface = (typeof CLIENT_SURFACES)[number];

export const SURFACE_HEADER = 'X-Ledloom-Surface';
/** On every reply, so that a client can tell the engine from whatever else answers. */
export const VERSION_HEADER = 'X-Ledloom-Version';
/** On a 404 that is about the route, and not about something that the input names. */
export const NO_ROUTE_HEADER = 'X-Ledloom-No-Route';
