import { spawn, spawnSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { createSocket } from 'node:dgram';
import { once } from 'node:events';
import { type AddressInfo, createServer } from 'node:net';
import { RoomServiceClient } from 'livekit-server-sdk';
import { expect, onTestFinished, type TestContext, vi } from 'vitest';

export interface LiveKitServer {
  readonly env: { LIVEKIT_URL: string; LIVEKIT_API_KEY: string; LIVEKIT_API_SECRET: string };
  readonly api: RoomServiceClient;
  roomNames(): Promise<string[]>;
  kill(): Promise<void>;
}

/** A loopback port that nothing listens on. */
export async function freePort(): Promise<number> {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}

/** A real server on loopback, until the test ends. Skips the test where there is none, as in CI. */
export async function livekitServer(context: TestContext): Promise<LiveKitServer> {
  const program = process.env.LIVEKIT_SERVER_BIN || 'livekit-server';
  if (!process.env.LIVEKIT_SERVER_BIN && spawnSync('which', [program]).status !== 0)
    context.skip('needs livekit-server on the PATH or in LIVEKIT_SERVER_BIN');
  const port = await freePort();
  const [key, secret] = [`API${randomBytes(6).toString('hex')}`, randomBytes(24).toString('hex')];
  // With no STUN server named, clients would be sent to public ones. This one is the test's, and stays silent.
  const [stun, media] = [await udpSocket(), await udpSocket()];
  const config = {
    port,
    bind_addresses: ['127.0.0.1'],
    rtc: {
      node_ip: '127.0.0.1',
      enable_loopback_candidate: true,
      tcp_port: 0,
      udp_port: media.address().port,
      ips: { includes: ['127.0.0.0/8'] },
      stun_servers: [`127.0.0.1:${stun.address().port}`],
    },
    // Otherwise the workers of a busy machine are passed over.
    agents: { target_load: 2 },
    keys: { [key]: secret },
  };
  await once(media.close(), 'close');
  const child = spawn(program, [], {
    env: { PATH: process.env.PATH, LIVEKIT_CONFIG: JSON.stringify(config) },
    stdio: 'ignore',
  });
  const closed = once(child, 'close');
  const kill = async () => {
    child.kill('SIGKILL');
    await closed;
  };
  onTestFinished(async () => {
    stun.close();
    await kill();
  });
  const env = { LIVEKIT_URL: `ws://127.0.0.1:${port}`, LIVEKIT_API_KEY: key, LIVEKIT_API_SECRET: secret };
  const api = new RoomServiceClient(env.LIVEKIT_URL, key, secret);
  const roomNames = async () => (await api.listRooms()).map(({ name }) => name);
  await vi.waitFor(async () => expect(await roomNames()).toEqual([]), { timeout: 30_000, interval: 100 });
  return { env, api, roomNames, kill };
}

async function udpSocket() {
  const socket = createSocket('udp4').bind(0, '127.0.0.1');
  await once(socket, 'listening');
  return socket;
}
