// A sound agent on no framework, broken in the way that userdata.fault names.
import { defineAgent } from 'audiosim';
import { argumentsSent, charge, heardAs, spoiler } from './spoil.ts';

export default defineAgent<{ fault: string }>(
  ({ line, stt, tts, llm, vad, tools, emit, sleep, userdata: { fault } }) => {
    const spoil = spoiler(fault);
    const state = (to_state: 'listening' | 'thinking' | 'speaking') =>
      emit({ event: 'agent_state_changed', to_state });
    let [turns, sounds, isTalking] = [0, 0, false];
    let finals: string[] = [];
    let playing: (() => void) | undefined;

    async function say(text: string, isBroken: boolean) {
      const audio = spoil((await tts.say(text)).pcm);
      state('speaking');
      if (!isBroken || fault !== 'text_only') line.send({ kind: 'audio', ...audio });
      line.send({ kind: 'mark', id: turns });
      if (isBroken && fault === 'hangs_up_mid_reply')
        void sleep(1000).then(() => line.send({ kind: 'hangup' }));
      if (isBroken && fault === 'cuts_itself_off') void sleep(1000).then(stop);
      await new Promise<void>((resolve) => (playing = resolve));
      playing = undefined;
    }

    function stop() {
      emit({ event: 'agent_interrupted' });
      line.send({ kind: 'clear' });
    }

    async function run(name: string, args: Record<string, unknown>) {
      const real = async () => {
        if (typeof args.amount === 'string') throw new TypeError('amount is not a number');
        if (fault === 'tool_cancelled') throw new DOMException('cancelled', 'AbortError');
        return charge(fault);
      };
      try {
        return {
          result: await tools.call({ name, arguments: args }, fault === 'tool_missing' ? undefined : real),
        };
      } catch (error) {
        return { error: String(error) };
      }
    }

    async function answer(heard: string) {
      const isBroken = ++turns > 1;
      emit({ event: 'turn_committed', transcript: heard, reason: 'silence' });
      if (isBroken && fault === 'no_answer') return;
      if (isBroken && fault === 'hangs_up_at_once') return line.send({ kind: 'hangup' });
      if (isBroken && fault === 'crashes') throw new Error('boom');
      state('thinking');
      if (isBroken && fault === 'slow') await sleep(2500);
      let reply = await llm.respond({ heard });
      if (reply.call) {
        const outcomes = [];
        for (const args of argumentsSent(fault, reply.call.arguments))
          outcomes.push(await run(reply.call.name, { ...args }));
        reply = await llm.respond({ heard, outcomes: [outcomes[0] ?? { result: null }] });
      }
      await say(isBroken && fault === 'wrong_words' ? 'Goodbye for now.' : reply.text, isBroken);
      state('listening');
      if (!isBroken || !fault) return;
      await sleep(1000);
      if (fault === 'late_tool') await run('refund', {});
      if (fault === 'hangs_up_after') line.send({ kind: 'hangup' });
      if (fault === 'fatal_error')
        emit({ event: 'error', source: 'llm', message: 'quota', recoverable: false });
    }

    async function endTurn(waitMs: number) {
      const before = sounds;
      await sleep(fault === 'hasty' ? 0 : waitMs);
      if (isTalking || sounds !== before || finals.length === 0) return;
      const heard = finals.join(' ');
      finals = [];
      await answer(heardAs(fault, heard));
    }

    const ears = stt.open((event) => {
      if (event.kind !== 'final') return;
      finals.push(event.text);
      void endTurn(600);
    });
    const detector = vad.open(({ kind }) => {
      isTalking = kind === 'speech_started';
      if (!isTalking) return void endTurn(600);
      sounds++;
      if (playing && fault !== 'talks_over') stop();
    });
    state('listening');
    line.onPacket((packet) => {
      if (packet.kind === 'played') playing?.();
      if (packet.kind !== 'audio') return;
      if (fault !== 'deaf') ears.push(packet.pcm, packet.rateHz);
      detector.push(packet.pcm);
    });
    return { observes: ['transcripts', 'commits', 'states', 'tools'] };
  },
);
