import { livekitAgent } from 'audiosim/livekit';
import { createSession, Desk, OwnSTT, OwnTTS, ownLlm } from './livekit-desk.js';

export default livekitAgent(({ stt, llm, tts, userdata: options = {}, caller }) => {
  console.log('userdata', JSON.stringify(options), 'attributes', JSON.stringify(caller.attributes));
  const models = { stt: stt ?? new OwnSTT(), llm: llm ?? ownLlm(options), tts: tts ?? new OwnTTS() };
  const onDtmf = (key) => console.log('key', key);
  return { session: createSession(options, models), agent: new Desk(options), onDtmf };
});
