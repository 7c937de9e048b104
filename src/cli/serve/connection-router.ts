import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { type AddressInfo, connect, createServer, type Server, type Socket } from 'node:net';
import { createInterface } from 'node:readline';
import { pipeline } from 'node:stream';
import { type LeaseAnswer, leaseRequest } from '../../agents/remote/serve-lease.ts';
import { attempt, configError } from '../../errors/errors.ts';

/** A request for the lease is one short line. */
const MAX_REQUEST_BYTES = 1024;

/** Holds the port that the agent knows, and forwards each connection to the call that has borrowed it. */
export class ConnectionRouter {
  /** Only who can read serve's notice may have the agent's requests, with the keys in them. */
  readonly pass = randomBytes(24).toString('hex');
  readonly #agentServer = createServer({ noDelay: true }, (socket) => this.#forward(socket));
  readonly #leaseServer = createServer((socket) => this.#awaitLeaseRequest(socket));
  readonly #agentSockets = new Set<Socket>();
  readonly #leaseSockets = new Set<Socket>();
  readonly #idlePort: number;
  readonly #tell: (text: string) => void;
  #callPort: number | undefined;

  constructor(idlePort: number, tell: (text: string) => void) {
    this.#idlePort = idlePort;
    this.#tell = tell;
  }

  async listen(port: number): Promise<{ port: number; desk: number }> {
    try {
      return { port: await listen(this.#agentServer, port), desk: await listen(this.#leaseServer, 0) };
    } catch (error) {
      const { code } = error as NodeJS.ErrnoException;
      const why = code === 'EADDRINUSE' ? 'is in use' : `cannot be opened (${code})`;
      throw configError(`port ${port} ${why}: choose another with --port`);
    }
  }

  close(): void {
    this.#agentServer.close();
    this.#leaseServer.close();
    for (const socket of [...this.#agentSockets, ...this.#leaseSockets]) socket.destroy();
  }

  #forward(socket: Socket): void {
    const onward = connect({ port: this.#callPort ?? this.#idlePort, host: '127.0.0.1', noDelay: true });
    this.#agentSockets.add(socket);
    socket.on('close', () => this.#agentSockets.delete(socket));
    pipeline(socket, onward, socket, () => onward.destroy());
  }

  #awaitLeaseRequest(socket: Socket): void {
    this.#leaseSockets.add(socket);
    socket.on('error', () => {}).on('close', () => this.#leaseSockets.delete(socket));
    socket.on('data', () => socket.bytesRead > MAX_REQUEST_BYTES && socket.destroy());
    createInterface({ input: socket })
      .on('error', () => {})
      .once('line', (line) => this.#lend(socket, line));
  }

  #lend(socket: Socket, line: string): void {
    const request = attempt(() => leaseRequest.parse(JSON.parse(line)));
    if (request?.pass !== this.pass) return void socket.destroy();
    const answer: LeaseAnswer = this.#callPort === undefined ? 'granted' : 'busy';
    if (answer === 'busy') return void socket.end(`${answer}\n`);
    this.#switchTo(request.port);
    socket.write(`${answer}\n`);
    const takeBack = () => {
      socket.off('end', takeBack).off('close', takeBack);
      this.#switchTo(undefined);
    };
    socket.on('end', takeBack).on('close', takeBack);
  }

  /** A connection that the agent keeps open would go on reaching what answered before. */
  #switchTo(callPort: number | undefined): void {
    this.#callPort = callPort;
    for (const socket of this.#agentSockets) socket.destroy();
    this.#tell(callPort === undefined ? 'the call ended' : 'a call began');
  }
}

async function listen(server: Server, port: number): Promise<number> {
  await once(server.listen(port, '127.0.0.1'), 'listening');
  return (server.address() as AddressInfo).port;
}
