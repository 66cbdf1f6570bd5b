export * from '../api/client/client.ts';
export * from '../api/client/socket.ts';
