// A sound LiveKit agent, broken in the way that userdata.fault names.
import { setTimeout as sleep } from 'node:timers/promises';
import { llm as L, voice } from '@livekit/agents';
import { AudioFrame } from '@livekit/rtc-node';
import { livekitAgent } from 'audiosim/livekit';
import { z } from 'zod';
import { argumentsSent, charge, heardAs, spoiler } from './spoil.ts';

function mapped(stream, change) {
  return stream.pipeThrough(
    new TransformStream({ transform: (item, out) => change(item).forEach((each) => out.enqueue(each)) }),
  );
}

export default livekitAgent(({ stt, tts, llm, vad, userdata }) => {
  const { fault } = userdata as { fault: string };
  const spoil = spoiler(fault);
  let turns = 0;
  const is = (name: string) => fault === name && turns > 1;
  const execute = async () => {
    if (fault === 'tool_cancelled') throw new DOMException('cancelled', 'AbortError');
    return charge(fault);
  };

  class Shop extends voice.Agent {
    override async onUserTurnCompleted() {
      turns++;
      if (is('hangs_up_at_once')) void session.close();
      if (is('no_answer') || is('hangs_up_at_once')) throw new voice.StopResponse();
      if (is('crashes')) throw new Error('boom');
      if (is('slow')) await sleep(2500);
    }

    override async sttNode(audio, settings) {
      const events = await voice.Agent.default.sttNode(
        this,
        fault === 'deaf' ? mapped(audio, () => []) : audio,
        settings,
      );
      return mapped(events, (event) => {
        for (const each of event.alternatives ?? []) each.text = heardAs(fault, each.text);
        return [event];
      });
    }

    override async llmNode(chat, tools, settings) {
      return mapped(await voice.Agent.default.llmNode(this, chat, tools, settings), (chunk) => {
        const [call] = chunk.delta?.toolCalls ?? [];
        if (!call) return [is('wrong_words') ? 'Goodbye for now.' : chunk];
        const name = fault === 'tool_missing' ? 'charge_card' : call.name;
        const toolCalls = argumentsSent(fault, JSON.parse(call.args)).map((args, index) =>
          L.FunctionCall.create({
            callId: call.callId + '_'.repeat(index),
            name,
            args: JSON.stringify(args),
          }),
        );
        return toolCalls.length > 0
          ? [{ ...chunk, delta: { ...chunk.delta, toolCalls } }]
          : ['That is paid.'];
      });
    }

    override async ttsNode(text, settings) {
      return mapped(await voice.Agent.default.ttsNode(this, text, settings), (frame) => {
        const { pcm, rateHz } = spoil(frame.data);
        return is('text_only') ? [] : [new AudioFrame(pcm, rateHz, 1, pcm.length, frame.userdata)];
      });
    }
  }

  const session = new voice.AgentSession({
    stt,
    tts,
    llm,
    vad,
    aecWarmupDuration: 0,
    turnHandling: {
      turnDetection: 'vad',
      endpointing: { minDelay: fault === 'hasty' ? 100 : 900 },
      interruption: { enabled: fault !== 'talks_over' },
      preemptiveGeneration: { enabled: !fault },
    },
  });
  const onState = async ({ oldState, newState }) => {
    if (turns < 2 || (newState !== 'speaking' && oldState !== 'speaking')) return;
    await sleep(1000);
    if (newState === 'speaking') {
      if (is('hangs_up_mid_reply')) session.shutdown({ drain: false });
      if (is('cuts_itself_off')) session.interrupt();
      return;
    }
    if (is('late_tool') && turns++ === 2) session.generateReply({ userInput: 'refund' });
    if (is('hangs_up_after')) session.shutdown();
    if (is('fatal_error'))
      llm!.emit('error', {
        type: 'llm_error',
        timestamp: 0,
        label: 'llm',
        error: new Error('quota'),
        recoverable: false,
      });
  };
  session.on(voice.AgentSessionEventTypes.AgentStateChanged, (change) => void onState(change));
  const tools = {
    charge: L.tool({
      description: 'Charges the card.',
      parameters: z.object({ amount: z.number() }),
      execute,
    }),
    refund: L.tool({ description: 'Refunds it.', execute: async () => undefined }),
  };
  return { session, agent: new Shop({ instructions: 'Sell tickets.', tools }) };
});
