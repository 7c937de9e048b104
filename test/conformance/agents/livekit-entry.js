import { fileURLToPath } from 'node:url';
import { cli, defineAgent, ServerOptions, voice } from '@livekit/agents';
import { RoomEvent } from '@livekit/rtc-node';
import { createSession, Desk, OwnSTT, OwnTTS, ownLlm, Realtime } from './livekit-desk.js';

export default defineAgent({
  async entry(ctx) {
    const options = JSON.parse(ctx.job.metadata || '{}');
    await ctx.connect();
    const { attributes } = await ctx.waitForParticipant();
    const userdata = ctx.simulationContext?.()?.userdata();
    console.log(JSON.stringify({ metadata: options, userdata, attributes }));
    ctx.room.on(RoomEvent.DtmfReceived, (_code, key) => console.log('key', key));
    if (options.realtime) {
      const session = new voice.AgentSession({ llm: new Realtime() });
      session.on('user_input_transcribed', ({ transcript }) => console.log(`final [${transcript}]`));
      return session.start({ agent: new Desk(options), room: ctx.room });
    }
    const session = createSession(options, {
      stt: options.stt ? new OwnSTT() : 'deepgram/nova-3',
      llm: options.llm ? ownLlm(options) : 'openai/gpt-4.1-mini',
      tts: options.tts ? new OwnTTS() : 'cartesia/sonic-3',
    });
    await session.start({ agent: new Desk(options), room: ctx.room });
  },
});

cli.runApp(new ServerOptions({ agent: fileURLToPath(import.meta.url) }));
