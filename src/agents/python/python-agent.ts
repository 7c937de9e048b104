import { realpathSync, statSync } from 'node:fs';
import { toMs } from '../../clock/samples.ts';
import { VirtualClock } from '../../clock/virtual.ts';
import type { HostedAgent, HostedCall, Running } from '../../contracts/agent.ts';
import type { Line, Packet } from '../../contracts/line.ts';
import { agentError, AudiosimError, configError } from '../../errors/errors.ts';
import { Dialogue } from '../../llm-fake/dialogue.ts';
import { rateConverter } from '../../pcm/rate-converter.ts';
import { OwnModel } from '../../recordings/own-model.ts';
import { RATE_HZ } from '../../pcm/frames.ts';
import { Environment } from '../../sandbox/environment.ts';
import { answerLookup, isLookup } from '../entry-lookups.ts';
import { findInterpreter } from './find-interpreter.ts';
import { Interpreter } from './interpreter.ts';
import { Lockstep } from './lockstep.ts';
import { decodePcm, encodePcm, type FromPython, type Handlers } from './protocol.ts';
import { serveModel } from './serve-model.ts';
import { serveParts } from './serve-parts.ts';
import { serveRealtime } from './serve-realtime.ts';
import { settingsFor } from './settings.ts';

/** Wide on purpose: whoever hides secrets decides which of these are. */
const MAYBE_SECRET = /KEY|SECRET|TOKEN|PASSW|CREDENTIAL|AUTH|DSN|UR[LI]/i;

/** The agent that a Python file builds. It runs in a child process, so this one's globals are left alone. */
export function pythonAgent(path: string): HostedAgent {
  let current: PythonCall | undefined;
  return {
    pending: () => current?.pending ?? [],
    async start(line, call) {
      if (!statSync(path, { throwIfNoEntry: false })?.isFile()) {
        const key = call.scenario.agent.entry === undefined ? 'module' : 'entry';
        throw configError(`${path}  is not a file: agent.${key} is relative to the scenario's file`);
      }
      const module = realpathSync(path);
      const model = OwnModel.of(call);
      const command = findInterpreter(call.scenario.agent.python, call.dir, module);
      const interpreter = await call.clock.hold(`the start of ${command}`, Interpreter.acquire(command));
      current = new PythonCall(interpreter, line, call, model);
      return current.start(module);
    },
  };
}

class PythonCall {
  readonly #interpreter: Interpreter;
  readonly #line: Line;
  readonly #call: HostedCall;
  readonly #model: OwnModel | undefined;
  readonly #python: Lockstep;
  readonly #environment = new Environment();
  #convert = rateConverter(RATE_HZ);
  #rateHz = RATE_HZ;
  #hasStarted = false;
  #awaited: readonly string[] = [];
  #stuck: { why: string; stack: string } | undefined;

  constructor(interpreter: Interpreter, line: Line, call: HostedCall, model: OwnModel | undefined) {
    this.#interpreter = interpreter;
    this.#line = line;
    this.#call = call;
    this.#model = model;
    const fail = (error: unknown) => this.#fail(error);
    const python = new Lockstep(call.clock, (envelope) => interpreter.send(envelope), fail);
    const dialogue = new Dialogue(call);
    python.handlers = {
      ...this.#ownHandlers(),
      ...serveParts(call, python, dialogue),
      ...serveRealtime(call, python, dialogue),
      ...(model && serveModel(python, model)),
    };
    this.#python = python;
    interpreter.listen({
      onEnvelope: (envelope) => this.#onEnvelope(envelope),
      onOutput: (text) => call.log(text),
      onDeath: fail,
      onLookup({ url, body }) {
        try {
          return isLookup(call, 'POST', url) ? answerLookup(call, url, Buffer.from(body, 'base64')) : null;
        } catch (error) {
          fail(error);
          return null;
        }
      },
    });
    // So that a watchdog can say where Python is.
    if (call.clock instanceof VirtualClock) call.clock.holdWhile(() => this.#stuck?.why);
  }

  get pending(): readonly string[] {
    return this.#stuck ? [this.#stuck.why] : this.#awaited;
  }

  async start(module: string): Promise<Running> {
    const call = this.#call;
    this.#interpreter.send({ kind: 'call', settings: settingsFor(call, module, this.#model) });
    const started = this.#python.ask('start');
    if (call.signal.aborted) this.#end();
    else call.signal.addEventListener('abort', () => this.#end(), { once: true });
    await started;
    this.#hasStarted = true;
    this.#line.onPacket((packet) => this.#forward(packet));
    return {
      observes: ['transcripts', 'commits', 'states', 'tools'],
      takesText: true,
      stop: async () => {
        const state = await this.#python.ask('stop');
        if (!call.failed) this.#model?.save();
        return { state: state ?? undefined };
      },
    };
  }

  #ownHandlers(): Handlers<'fail' | 'uses' | 'settle' | 'emit' | 'frame' | 'note' | 'packet' | 'listen'> {
    const call = this.#call;
    return {
      fail: ({ who, message }) => this.#fail(new AudiosimError(who, message)),
      uses({ files, packages }) {
        for (const file of files) call.usesFile(file);
        for (const [name, version] of Object.entries(packages)) call.usesPackage(name, version);
      },
      settle() {},
      emit: ({ event }) => call.emit(event),
      frame: ({ frame }) => call.trace.frame(frame),
      note: ({ note }) => call.trace.note(note),
      packet: ({ packet }) =>
        this.#line.send(packet.kind === 'audio' ? { ...packet, pcm: decodePcm(packet.pcm) } : packet),
      listen: ({ rateHz }) => {
        this.#rateHz = rateHz;
        this.#convert = rateConverter(rateHz);
      },
    };
  }

  #forward(packet: Packet): void {
    if (packet.kind !== 'audio') return this.#python.post({ op: 'packet', packet });
    const pcm = this.#convert(packet.pcm, packet.rateHz);
    if (pcm.length === 0) return;
    this.#python.post({ op: 'packet', packet: { kind: 'audio', pcm: encodePcm(pcm), rateHz: this.#rateHz } });
  }

  #onEnvelope(envelope: FromPython): void {
    const call = this.#call;
    if (envelope.kind === 'step') {
      this.#stuck = undefined;
      this.#awaited = envelope.awaited ?? this.#awaited;
      this.#python.onStep(envelope);
    } else if (envelope.kind === 'log') {
      call.log(envelope.text);
    } else if (envelope.kind === 'environment') {
      for (const [name, value] of Object.entries(envelope.added)) {
        if (MAYBE_SECRET.test(name) && !process.env[name]) this.#environment.set(name, value);
        else if (MAYBE_SECRET.test(name)) this.#environment.set(`AGENT_${name}`, value);
      }
    } else if (envelope.kind === 'stuck' && this.#python.isBusy) {
      this.#stuck = envelope;
      // A virtual clock has its own watchdog.
      const limitS = toMs(call.scenario.timeout) / 1000;
      if (call.clock.kind === 'wall' && this.#hasStarted && envelope.forS > limitS) {
        this.#fail(agentError(`the agent hung for ${limitS} s. Pending: ${envelope.why}`));
      }
    }
  }

  #fail(error: unknown): void {
    this.#call.fail(error);
    this.#python.close(error instanceof Error ? error : new Error(String(error)));
  }

  #end(): void {
    this.#python.close(agentError('the call is over'));
    if (this.#stuck && this.#call.failed) {
      this.#call.log(`Python was at:\n${this.#stuck.stack}`);
      this.#interpreter.kill();
    }
    this.#interpreter.release();
    // After the result has been cleared of secrets.
    queueMicrotask(() => this.#environment.restore());
  }
}
