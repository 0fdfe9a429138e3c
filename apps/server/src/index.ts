export { startFront, startServer, type Server, type ServerOptions } from './start-server.ts';
