import { once } from 'node:events';
import { type AddressInfo, createServer } from 'node:net';
import { real } from '../../clock/real.ts';
import type { HostedCall } from '../../contracts/agent.ts';
import type { Connection, Remote } from '../../contracts/transport.ts';
import { agentError } from '../../errors/errors.ts';
import { AgentProcess, startLimitMs } from '../agent-process.ts';
import { holdsWithin } from '../waiting.ts';
import { consoleCommand } from '../livekit-command.ts';
import { ConsoleSession } from './session.ts';

/** A Python process outlives the crash of its job, and only its log tells. */
const JOB_CRASHED = /unhandled exception while running the job task/;
/** Time for the traceback that follows. */
const TRACEBACK_MS = 1000;
/** A session connects to its recogniser just after it has started. */
const RECOGNISER_MS = 2000;

/** Listens on loopback, starts the agent with that address, and waits for its session to start. */
export async function openConsole(call: HostedCall, remote: Remote): Promise<Connection> {
  const server = createServer({ noDelay: true }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const address = `127.0.0.1:${(server.address() as AddressInfo).port}`;
  // With these the SDK would turn to LiveKit Cloud for its turn detector.
  const { LIVEKIT_DEV_MODE: _dev, LIVEKIT_REMOTE_EOT_URL: _eot, ...env } = remote.env;
  const child = new AgentProcess(consoleCommand(call.scenario.agent.command!, address), env, call);
  child.onOutput = (line) => {
    if (JOB_CRASHED.test(line))
      real.setTimeout(() => call.fail(agentError("the agent's entrypoint threw")), TRACEBACK_MS).unref();
  };
  let session: ConsoleSession | undefined;
  server.on('connection', (socket) => {
    if (session) socket.destroy();
    session ??= new ConsoleSession(socket, child, call);
  });
  const close = async () => {
    server.close();
    session?.close();
    await child.stop();
  };

  try {
    const limitMs = startLimitMs(call);
    await holdsWithin(call, limitMs, () => child.isDone || Boolean(session?.hasStarted || session?.isGone));
    if (!session?.hasStarted) {
      const step = session ? 'start its session' : 'connect';
      throw agentError(
        child.isDone || session?.isGone
          ? `the agent ended, and did not ${step}: agent.command must run a LiveKit agent's entry file`
          : `the agent hung: it did not ${step} within ${limitMs / 1000} s. If it is only slow, raise timeout`,
      );
    }
    await holdsWithin(call, RECOGNISER_MS, () => !remote.awaitsRecogniser);
  } catch (error) {
    call.fail(error);
    await close();
    throw error;
  }
  const started = session;
  return {
    line: { onPacket: started.downlink.onPacket, send: (packet) => started.send(packet) },
    observes: ['transcripts', 'commits', 'states', 'tools'],
    takesText: true,
    async stop() {
      await started.confirmAlive().finally(close);
      return {};
    },
  };
}
