import { once } from 'node:events';
import { type AddressInfo, connect, createServer } from 'node:net';
import { type RawData, WebSocket } from 'ws';
import type { ZodType } from 'zod';
import { atMost, pause, real } from '../clock/real.ts';
import { toMs } from '../clock/samples.ts';
import type { HostedCall } from '../contracts/agent.ts';
import type { Remote } from '../contracts/transport.ts';
import { agentError, infraError, messageOf } from '../errors/errors.ts';
import { AgentProcess, startLimitMs } from './agent-process.ts';
import { Downlink } from './downlink.ts';
import { endsWithin } from './waiting.ts';
import { Pulse } from './pulse.ts';

const MAX_MESSAGE_BYTES = 16 * 1024 * 1024;
const RETRY_MS = 100;
const CLOSE_MS = 1000;
/** A process that crashes closes its socket a moment before its exit is known. */
const EXIT_LAG_MS = 500;
/** Normal, going away, and no code given. */
const CLEAN_CLOSE_CODES = [1000, 1001, 1005];

/** Throws what is wrong with a message, in words that follow "a malformed message:". */
export function readJson<T>(text: string, schema: ZodType<T>): T {
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch {
    throw new Error('it is not JSON');
  }
  const parsed = schema.safeParse(value);
  if (parsed.success) return parsed.data;
  const { path, message } = parsed.error.issues[0]!;
  throw new Error([...path.map(String), message].join(': '));
}

/** The WebSocket at `agent.url`, and the process behind it if the scenario starts one. */
export class AgentSocket {
  readonly downlink: Downlink;
  /** Whether the agent has closed it. */
  isGone = false;
  readonly #call: HostedCall;
  #socket: WebSocket | undefined;
  #process: AgentProcess | undefined;
  #pulse: Pulse | undefined;
  #departure: Promise<void> | undefined;
  #isHangingUp = false;

  constructor(call: HostedCall) {
    this.#call = call;
    this.downlink = new Downlink(call.clock);
  }

  /** Whatever `take` throws makes the message a malformed one. `adjust` may change the address. */
  async open(
    remote: Remote,
    take: (bytes: Buffer, isBinary: boolean) => void,
    adjust: (url: URL) => void,
  ): Promise<void> {
    const call = this.#call;
    const { url: written, command } = call.scenario.agent;
    const port = written!.includes('{port}') ? String(await freePort()) : '{port}';
    const url = new URL(written!.replaceAll('{port}', port));
    adjust(url);
    if (command) {
      if (await isListening(url)) {
        throw infraError(
          `something already listens on ${url.host}, where agent.command is to listen: stop it, or write {port} for the port in agent.url and agent.command`,
        );
      }
      this.#process = new AgentProcess(
        command.map((word) => word.replaceAll('{port}', port)),
        remote.env,
        call,
      );
    }
    const socket = await this.#dial(url, (bytes, isBinary) => {
      try {
        take(bytes, isBinary);
      } catch (error) {
        call.fail(agentError(`the agent sent a malformed message: ${messageOf(error)}`));
      }
    });
    const pulse = (this.#pulse = new Pulse(call, () => socket.ping()));
    socket.on('pong', () => pulse.answered());
  }

  send(message: string | Uint8Array): void {
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(message);
  }

  /** `farewell` is the protocol's last message. */
  async hangUp(farewell?: string): Promise<void> {
    try {
      await this.#pulse?.confirm();
      await this.#departure;
      this.#isHangingUp = true;
      const socket = this.#socket;
      if (socket?.readyState !== WebSocket.OPEN || this.#call.failed) return;
      if (farewell !== undefined) socket.send(farewell);
      socket.close(1000);
      await atMost(CLOSE_MS, once(socket, 'close'));
    } finally {
      await this.close();
    }
  }

  async close(): Promise<void> {
    this.#isHangingUp = true;
    this.#pulse?.stop();
    this.#socket?.terminate();
    await this.#process?.stop();
  }

  /** A refused connection is tried again, since the agent may still be starting. */
  async #dial(url: URL, take: (bytes: Buffer, isBinary: boolean) => void): Promise<WebSocket> {
    const call = this.#call;
    const limitMs = this.#process ? startLimitMs(call) : toMs(call.scenario.timeout);
    const deadlineMs = real.nowMs() + limitMs;
    // The path or the query may hold a token.
    const shown = `${url.protocol}//${url.host}`;
    for (;;) {
      const socket = (this.#socket = new WebSocket(url, {
        maxPayload: MAX_MESSAGE_BYTES,
        perMessageDeflate: false,
      }));
      socket.on('error', () => {});
      socket.once('open', () => this.#listen(socket, take));
      try {
        if (await endsWithin(call, deadlineMs - real.nowMs(), once(socket, 'open'))) return socket;
        throw new Error('it did not answer in time');
      } catch (error) {
        const { code } = error as NodeJS.ErrnoException;
        if (code !== 'ECONNREFUSED' && code !== 'ECONNRESET')
          throw infraError(
            `the agent at ${shown} did not accept the call (${messageOf(error)}): check agent.url, its path included`,
          );
      }
      if (this.#process?.isDone) throw agentError(`agent.command ended before it listened on ${shown}`);
      if (real.nowMs() + 2 * RETRY_MS >= deadlineMs) {
        const advice = this.#process
          ? 'check that agent.command uses that port. If it is only slow, raise timeout'
          : 'start the agent, or give agent.command';
        throw infraError(`nothing listened on ${shown} within ${limitMs / 1000} s: ${advice}`);
      }
      await pause(RETRY_MS);
    }
  }

  #listen(socket: WebSocket, take: (bytes: Buffer, isBinary: boolean) => void): void {
    const call = this.#call;
    socket.on('message', (data: RawData, isBinary) => take(data as Buffer, isBinary));
    socket.on('error', (error: NodeJS.ErrnoException) => {
      if (error.code?.startsWith('WS_ERR'))
        call.fail(agentError(`the agent sent a malformed message: ${error.message}`));
    });
    socket.on('close', (code) => {
      this.#pulse?.stop();
      if (!this.#isHangingUp) this.#departure = this.#onClosed(code);
    });
  }

  async #onClosed(code: number): Promise<void> {
    if (this.#process) await atMost(EXIT_LAG_MS, this.#process.ended);
    this.isGone = true;
    if (CLEAN_CLOSE_CODES.includes(code)) this.downlink.hangUp();
    else
      this.#call.fail(
        agentError(`the agent dropped the call, as if it had crashed (WebSocket close code ${code})`),
      );
  }
}

async function freePort(): Promise<number> {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}

async function isListening({ hostname, port, protocol }: URL): Promise<boolean> {
  const probe = connect(Number(port || (protocol === 'wss:' ? 443 : 80)), hostname.replace(/^\[|\]$/g, ''));
  let connected = false;
  await atMost(
    CLOSE_MS,
    once(probe, 'connect').then(() => (connected = true)),
  );
  probe.destroy();
  return connected;
}
