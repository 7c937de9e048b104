import type { HostedCall } from '../../contracts/agent.ts';
import type { Connection, Remote, Transport } from '../../contracts/transport.ts';
import { loadEnvFiles } from '../../files/env.ts';
import { packageRootOf } from '../../files/paths.ts';
import { RealtimeModel } from '../../realtime/model.ts';
import { PARTS } from '../../scenario/parts.ts';
import { passingOn, standInVariables, vendorsFor } from '../../vendors/addresses.ts';
import { startStandIns } from '../../vendors/server.ts';
import { Scrubber } from '../../artifact/scrub.ts';
import { StandInUsage } from './stand-in-usage.ts';
import { RemoteChat } from './chat.ts';
import { borrowServe } from './serve-lease.ts';
import { EventDeduper } from './event-deduper.ts';

/** Opens the line to an agent in another process, with stand-ins for the parts that it does not keep. */
export async function openRemote(call: HostedCall, transport: Transport): Promise<Connection> {
  const { scenario } = call;
  const parts = PARTS.filter((part) => call.plan[part].kind !== 'kept');
  // An agent usually loads these files itself, so they tell what it will have.
  const agentEnv = {
    ...loadEnvFiles(process.cwd()),
    ...loadEnvFiles(packageRootOf(call.dir) ?? call.dir),
    ...loadEnvFiles(call.dir),
  };
  const scrubber = new Scrubber(call.dir);
  scrubber.readEnvironment(agentEnv);
  const usage = new StandInUsage(call, parts);
  const events = new EventDeduper(call, usage);
  const undo: (() => Promise<void>)[] = [];
  const close = async () => {
    for (const step of undo.splice(0).toReversed()) await step();
  };
  call.signal.addEventListener('abort', () => void close(), { once: true });

  try {
    const env = { ...process.env };
    const remote: Remote = {
      env,
      get awaitsRecogniser() {
        return usage.isMissing('stt');
      },
    };
    const { carrier } = transport.reach!;
    if (parts.length > 0 || (carrier && scenario.agent.command)) {
      const chat = new RemoteChat(call, events);
      const realtime = new RealtimeModel(call, chat);
      let servePort: number | undefined;
      const standIns = await startStandIns({
        clock: call.clock,
        stt: call.parts.stt,
        tts: call.parts.tts,
        chat: (request) => chat.answer(request),
        realtime: () => realtime,
        upstream: passingOn(parts, agentEnv, () => servePort),
        phoneCall: () => remote.phoneCall,
        onWarning: (text) => call.trace.note({ note: 'warning', text }),
        onCalled: (called) => usage.note(called),
        onProblem: (error) => call.fail(error),
      });
      undo.push(() => standIns.close());
      Object.assign(env, standInVariables(standIns.port, vendorsFor(parts, carrier), agentEnv));
      if (!scenario.agent.command) {
        const lease = await borrowServe(standIns.port, call, parts);
        servePort = lease.port;
        undo.push(() => lease.giveBack());
      }
    }

    const overWire: Pick<HostedCall, 'emit' | 'log'> = {
      emit: (event) => events.fromWire(event),
      log: (text) => call.log(scrubber.text(text)),
    };
    const connection = await transport.reach!.open(
      Object.assign(Object.create(call) as HostedCall, overWire),
      remote,
    );
    events.wire = connection;
    return {
      line: {
        onPacket: (listener) => connection.line.onPacket(listener),
        send(packet) {
          if (packet.kind === 'text' || packet.kind === 'dtmf')
            events.callerHasBegun = events.callerHasTyped = true;
          if (packet.kind === 'hangup') usage.close();
          connection.line.send(packet);
        },
      },
      get takesText() {
        return connection.takesText;
      },
      get observes() {
        return events.observes;
      },
      stop: () => connection.stop().finally(close),
    };
  } catch (error) {
    await close();
    throw error;
  }
}
