import { type AgentContext, type AgentHooks, defineAgent, type ScenarioInput } from '../../src/index.ts';

export const ORDER = {
  first_speaker: 'caller',
  llm: {
    rules: [
      {
        when: '{count:number} tickets',
        call: { name: 'reserve', args: { count: '{count}' } },
        say: 'From {result.from}',
      },
    ],
  },
  turns: [{ say: 'I need fifteen tickets' }],
} satisfies ScenarioInput;

/** Answers each final transcript with the scripted model. `extend` runs as it starts. */
export function clerk(extend: (context: AgentContext) => AgentHooks | void = () => {}) {
  return defineAgent((context) => {
    const { line, stt, llm, tts, tools, emit } = context;
    async function answer(heard: string) {
      emit({ event: 'turn_committed', transcript: heard, reason: 'silence' });
      let reply = await llm.respond({ heard });
      if (reply.call) {
        const result = await tools.call(reply.call, () => ({ from: 'real' }));
        reply = await llm.respond({ heard, outcomes: [{ result }] });
      }
      line.send({ kind: 'audio', pcm: (await tts.say(reply.text)).pcm, rateHz: 16_000 });
    }
    const ears = stt.open((event) => (event.kind === 'final' ? answer(event.text) : undefined) as void);
    line.onPacket((packet) => packet.kind === 'audio' && ears.push(packet.pcm, packet.rateHz));
    return extend(context);
  });
}
