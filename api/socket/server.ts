import type { IncomingMessage, Server } from 'node:http';
import type { Duplex } from 'node:stream';
import { WebSocketServer, type WebSocket } from 'ws';
import { VERSION } from '../../engine/package.ts';
import { Refusal } from '../../engine/refusal.ts';
import type { Admit } from '../access/gate.ts';
import type { Api } from '../api.ts';
import { MAX_BODY_BYTES } from '../contract/limits.ts';
import { HEARTBEAT_MS, MAX_SOCKETS, SOCKET_PATH, SOCKET_PROTOCOL } from '../contract/socket.ts';
import { Pusher } from '../media/pusher.ts';
import { endWithProblem, problemFor } from '../rest/problems.ts';
import type { Caller } from '../wrapper/caller.ts';
import { ChangeFeed } from './changes.ts';
import { canvasFrames, ledFrames } from './frame-sources.ts';
import { answerMessages } from './messages.ts';
import { Peer } from './peer.ts';
import { PreviewStream } from './preview-stream.ts';
import { VideoStream } from './video-stream.ts';

/** How soon an idle socket is closed once its token has gone. Any traffic checks it at once. */
const RECHECK_MS = 250;
const GOING_AWAY = 1001;

/** Java's HTTP client and `curl --http2` offer h2c on ordinary requests, which are served as if they had not. */
export const asksForSocket = ({ headers }: IncomingMessage) => headers.upgrade?.toLowerCase() === 'websocket';

export function serveSockets(server: Server, api: Api, admit: Admit, onWarning: (message: string) => void) {
  const onFault = (error: unknown) => void problemFor(error, onWarning);
  const peers = new Set<Peer>();
  const changes = new ChangeFeed(api, onFault);
  const previews = {
    canvas: new PreviewStream(canvasFrames(api), onFault),
    rig: new PreviewStream(ledFrames(api), onFault),
  };
  const videos = new VideoStream(api);
  const streams = [previews.canvas, previews.rig, videos];
  const leaveStreams = (peer: Peer, but?: object) =>
    streams.forEach((stream) => stream === but || stream.remove(peer));
  const upgrader = new WebSocketServer({
    noServer: true,
    clientTracking: false,
    maxPayload: MAX_BODY_BYTES,
    // The other protocols on offer carry a token and a surface, and are never echoed.
    handleProtocols: (offered) => offered.has(SOCKET_PROTOCOL) && SOCKET_PROTOCOL,
  });

  function welcome(socket: WebSocket, caller: Caller): void {
    const peer = new Peer(socket, caller);
    peers.add(peer);
    // ws has already closed the socket, with a code that tells the client what it did wrong.
    socket.on('error', () => {});
    socket.on('close', () => {
      peers.delete(peer);
      changes.remove(peer);
      leaveStreams(peer);
    });
    answerMessages(peer, {
      call: api.call,
      pusher: new Pusher(caller, api.store, api.media),
      onWarning,
      onAudio: (bytes, sampleRate) => api.audio.hear(caller, bytes, sampleRate),
      onPreview: (wish) => {
        leaveStreams(peer);
        previews[wish.view].watch(peer, wish);
      },
      onVideo: (output) => {
        videos.watch(peer, output);
        leaveStreams(peer, videos);
      },
    });
    peer.send({ type: 'hello', version: VERSION, name: caller.name, scopes: caller.scopes });
    if (caller.scopes.includes('read')) changes.add(peer);
  }

  server.on('upgrade', (request: IncomingMessage, socket: Duplex, head: Buffer) => {
    socket.on('error', () => socket.destroy());
    try {
      const caller = admit(request);
      if (request.url?.split('?')[0] !== SOCKET_PATH) {
        throw new Refusal('NOT_FOUND', 'There is no WebSocket at that path.', `Connect to ${SOCKET_PATH}.`);
      }
      if (peers.size >= MAX_SOCKETS) {
        throw new Refusal('LIMIT_EXCEEDED', `${MAX_SOCKETS} sockets are open already.`, 'Close some.');
      }
      upgrader.handleUpgrade(request, socket, head, (opened) => welcome(opened, caller));
    } catch (error) {
      endWithProblem(socket, problemFor(error, onWarning));
    }
  });

  const timers = [
    setInterval(() => peers.forEach((peer) => peer.stillAdmitted()), RECHECK_MS).unref(),
    setInterval(() => {
      peers.forEach((peer) => peer.heartbeat());
      changes.lookAtTokens();
    }, HEARTBEAT_MS).unref(),
  ];

  return {
    count: () => peers.size,
    close(): void {
      timers.forEach(clearInterval);
      for (const { socket } of peers) {
        socket.close(GOING_AWAY, 'The engine is stopping.');
        // Waiting for a client's answer would hold up the shutdown.
        socket.terminate();
      }
    },
  };
}
