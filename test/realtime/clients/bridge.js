// Twilio's media stream to OpenAI Realtime, with OpenAI's SDK. `bridge.js PORT [forgets]`.
import { OpenAIRealtimeWS } from 'openai/realtime/ws';
import { WebSocketServer } from 'ws';

const [port, fault] = process.argv.slice(2);
const format = { type: 'audio/pcmu' };

new WebSocketServer({ host: '127.0.0.1', port: Number(port) }).on('connection', (phone) => {
  // It takes only wss, so it goes by the vendor's address, as in production.
  delete process.env.OPENAI_BASE_URL;
  const model = new OpenAIRealtimeWS({ model: 'gpt-realtime' });
  let streamSid;
  let playing;
  let isReady = false;
  const toPhone = (message) => phone.send(JSON.stringify({ streamSid, ...message }));

  model.on('error', (error) => console.log(error.message));
  model.on('session.created', () => {
    model.send({
      type: 'session.update',
      session: { type: 'realtime', audio: { input: { format }, output: { format } } },
    });
    isReady = true;
  });
  model.on('response.output_audio.delta', ({ item_id, delta }) => {
    if (playing?.item_id !== item_id) playing = { item_id, since: Date.now() };
    toPhone({ event: 'media', media: { payload: delta } });
  });
  model.on('input_audio_buffer.speech_started', () => {
    if (!playing) return;
    toPhone({ event: 'clear' });
    const { item_id, since } = playing;
    if (fault !== 'forgets')
      model.send({
        type: 'conversation.item.truncate',
        item_id,
        content_index: 0,
        audio_end_ms: Date.now() - since,
      });
  });
  phone.on('message', (json) => {
    const { event, start, media } = JSON.parse(json);
    if (event === 'start') streamSid = start.streamSid;
    if (event === 'media' && isReady) model.send({ type: 'input_audio_buffer.append', audio: media.payload });
  });
});
