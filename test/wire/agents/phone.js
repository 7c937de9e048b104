// A phone agent on no framework: a Twilio Media Stream in, and the vendors' protocols out.
// Its arguments are the port, and a way to misbehave.
import { spawn } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { WebSocket, WebSocketServer } from 'ws';

const [port, fault] = process.argv.slice(2);
const { AUDIOSIM_DEEPGRAM_URL, OPENAI_BASE_URL, OPENAI_API_KEY } = process.env;
const TOOLS = [{ type: 'function', function: { name: 'reserve' } }];
/** A third of a second of a loud square wave, in mu-law. */
const BEEP = Buffer.alloc(2400, Buffer.from([0x90, 0x90, 0x90, 0x90, 0x10, 0x10, 0x10, 0x10])).toString(
  'base64',
);

if (fault === 'stubborn') {
  process.on('SIGINT', () => {});
  const child = spawn(process.execPath, [
    '-e',
    "process.on('SIGINT', () => {}); setInterval(() => {}, 1000)",
  ]);
  writeFileSync(process.env.PID_FILE, `${process.pid} ${child.pid}`);
}

async function ask(messages) {
  const response = await fetch(`${OPENAI_BASE_URL}/chat/completions`, {
    method: 'POST',
    headers: { authorization: `Bearer ${OPENAI_API_KEY}` },
    body: JSON.stringify({ model: 'gpt-4.1-mini', messages, tools: TOOLS }),
  });
  const { message } = (await response.json()).choices[0];
  messages.push(message);
  const [call] = message.tool_calls ?? [];
  if (!call) return message.content;
  const seats = JSON.parse(call.function.arguments).count;
  messages.push({ role: 'tool', tool_call_id: call.id, content: JSON.stringify({ seats }) });
  return ask(messages);
}

new WebSocketServer({ host: '127.0.0.1', port: Number(port) }).on('connection', (phone, request) => {
  console.log(`called at ${request.url}.`);
  const messages = [];
  let streamSid;
  let deepgram;
  const send = (event, body) => phone.send(JSON.stringify({ event, streamSid, [event]: body }));
  const beep = () => {
    send('media', { payload: BEEP });
    send('mark', { name: 'beep' });
  };

  async function update(callSid, form) {
    const url = `https://api.twilio.com/2010-04-01/Accounts/${process.env.TWILIO_ACCOUNT_SID}/Calls/${callSid}.json`;
    console.log(`the call is ${(await (await fetch(url)).json()).status}`);
    await fetch(url, { method: 'POST', body: new URLSearchParams(form) });
  }

  function start({ callSid }) {
    console.log('about to go wrong');
    if (fault === 'crash') throw new Error('the line is on fire');
    if (fault === 'hang') for (;;);
    if (fault === 'garbage') return phone.send('{"event": "media"');
    if (fault === 'no-sid') return phone.send(JSON.stringify({ event: 'media', media: { payload: BEEP } }));
    if (fault === 'extra') return send('media', { payload: BEEP, track: 'outbound' });
    if (fault === 'drop') return phone.terminate();
    if (fault === 'beep' || fault === 'goodbye' || fault === 'stubborn') beep();
    if (fault === 'goodbye') return phone.close(1000);
    if (fault?.includes('=')) return update(callSid, fault);
    if (fault) return undefined;
    deepgram = new WebSocket(
      `${AUDIOSIM_DEEPGRAM_URL}/v1/listen?model=nova-2-phonecall&encoding=mulaw&sample_rate=8000`,
    );
    deepgram.on('message', (json) => {
      messages.push({ role: 'user', content: JSON.parse(json).channel.alternatives[0].transcript });
      void ask(messages).then(beep);
    });
    return undefined;
  }

  phone.on('message', (json) => {
    const message = JSON.parse(json);
    if (message.event !== 'media') console.log(JSON.stringify(message));
    if (message.event === 'media' && deepgram?.readyState === WebSocket.OPEN)
      deepgram.send(Buffer.from(message.media.payload, 'base64'));
    streamSid ??= message.start?.streamSid;
    if (message.event === 'start') void start(message.start);
  });
});
