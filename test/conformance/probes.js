// One probe a scenario key: `shows` has to hold for a call with `key: value`, and not for the same call without.
// It reads what the agent printed or the caller heard, never what the simulated parts say of themselves.
//
//   base     what both calls have, over PLAIN     options  what the agent is told to be
//   control  the key's value in the other call    only     the SDKs or routes that have such a thing
//   along    what only the call with the key may have
//   since    by SDK, the first release that honours the key. An older one must say that it does not
//   unseen   by SDK, the first release in which an agent can read it at all

export const NEVER = '99';
const LIVEKIT = /livekit/;

export const PLAIN = {
  first_speaker: 'caller',
  linger: 0,
  endpointing: { vad: 'energy' },
  llm: { otherwise: 'Certainly.' },
  turns: [{ say: 'I need two tickets' }],
};

const line = (more) => ({ turns: [{ ...PLAIN.turns[0], ...more }] });
const rule = (more) => ({ llm: { rules: [{ when: 'tickets', say: 'Done.', ...more }] } });
const calling = (more, mock) => ({
  ...rule({ call: { name: 'reserve' }, ...more }),
  ...(mock && { tools: { reserve: mock } }),
});
const WORDY = { llm: { otherwise: 'Yes. I can do that.' } };
const HANDING_ON = {
  llm: {
    rules: [
      { when: 'tickets', call: { name: 'to_billing' } },
      { asked: 'card', say: 'Card?' },
    ],
  },
};
const overGreeting = (more) => ({
  first_speaker: 'agent',
  llm: { greeting: 'We have seats up in the circle.' },
  turns: [{ ...more, start: { after: 'agent_speaking', by: '300ms' } }],
});
const DOUBTED = {
  endpointing: { turn_detector: 'scripted', max_delay: '1.5s' },
  ...line({ end_of_turn: 0.1 }),
};
const hangingUpAfter = (by) => ({ hangup: true, start: { after: 'caller_done', by } });
const SILENT = { turns: [{ silence: '100ms' }, hangingUpAfter('100ms')] };
const UNANSWERED = { turns: [...PLAIN.turns, hangingUpAfter('400ms')] };
const IMPATIENT = { turns: [...PLAIN.turns, hangingUpAfter('1.6s')] };
const MUSIC = { turns: [{ sound: { kind: 'music', duration: '1s' } }] };

const first = (call) => call.turns[0];
const printed = (pattern) => (call) => pattern.test(call.log);
const not = (shows) => (call) => !shows(call);
const played = (pattern) => (call) => pattern.test(first(call).reply_played ?? '');
const heard = (pattern) => (call) => pattern.test(first(call).heard.join(' '));
const events = (call, name) => call.session_events.filter(({ event }) => event === name);
const has = (name) => (call) => events(call, name).length > 0;
const timed = (name, min, max) => (call) =>
  first(call).timing[name] >= min && first(call).timing[name] <= max;
const answersIn = (ms) => timed('latency_ms', ms - 100, ms + 200);
const commitsIn = (ms) => timed('endpoint_ms', ms - 100, ms + 100);
const sensesSpeech = (call) =>
  events(call, 'user_state_changed').some((each) => each.to_state === 'speaking');
const fails = (source) => (call) => events(call, 'error').some((each) => each.source === source);
const finals = (call) => [...call.log.matchAll(/^final \[(.*)\]/gm)].map(([, text]) => text).join('|');
const endsGreeting = (call) =>
  events(call, 'transcript_final').some(({ transcript }) => /circle/.test(transcript));
const isMute = (call) => !first(call).reply_played;
const speaksFor = (call) =>
  call.simulated_ms - first(call).timing.speech_end_ms - first(call).timing.latency_ms;
const SOMETIMES_EAGER = { since: { 'pipecat-ai': '1.9.0' } };

/** Once a session is built the two routes share their code, so a module gets only these probes. */
export const ON_MODULES = new Set([
  'userdata',
  'caller.attributes',
  'turns.dtmf',
  'stt',
  'tts',
  'llm',
  'llm.greeting',
  'llm.rules.call',

  'endpointing.min_delay',
  'endpointing.turn_detector',
  'interruption.min_words',
  'stt.latency',
  'tools.*.returns',
]);

/** With the plain call's 500 ms to the commit and 300 ms of thought, a reply starts after 800 ms. */
export const PROBES = [
  { key: 'now', base: SILENT, value: '2031-05-06T07:08:00Z', shows: printed(/time 2031-05-06 07:08/) },
  { key: 'timezone', base: SILENT, value: 'Asia/Tokyo', shows: printed(/time 2026-01-01 21:00/) },
  {
    key: 'userdata',
    base: SILENT,
    value: { seat: 'A7' },
    only: /livekit|module/,
    unseen: { '@livekit/agents entry': '1.6.0' },
    shows: printed(/userdata.*A7/),
  },
  {
    key: 'agent.metadata',
    base: SILENT,
    value: { seat: 'A7' },
    only: /entry/,
    shows: printed(/metadata.*A7/),
  },
  {
    key: 'agent.runner',
    base: SILENT,
    value: 'telnyx',
    only: /pipecat-ai entry/,
    shows: printed(/runner telnyx/),
  },
  { key: 'caller.attributes', base: SILENT, value: { plan: 'gold' }, shows: printed(/attributes.*gold/) },
  { key: 'caller.language', value: 'fr', shows: printed(/^final .* fr$/m) },
  {
    key: 'max_handoffs',
    value: 0,
    base: HANDING_ON,
    only: LIVEKIT,
    shows: (call) => call.ended_by === 'agent',
  },

  { key: 'endpointing.profile', value: 'pipecat', only: LIVEKIT, since: { '': NEVER } },
  { key: 'endpointing.profile', value: 'livekit', only: /pipecat/, since: { '': NEVER } },
  { key: 'endpointing.vad', value: 'energy', base: MUSIC, shows: sensesSpeech },
  { key: 'endpointing.vad', value: 'silero', control: 'energy', base: MUSIC, shows: not(sensesSpeech) },
  { key: 'endpointing.min_delay', value: '1.2s', shows: commitsIn(1200) },
  { key: 'endpointing.max_delay', value: '1.5s', control: '2s', base: DOUBTED, shows: commitsIn(1500) },
  {
    key: 'endpointing.turn_detector',
    value: 'scripted',
    base: { endpointing: { max_delay: '1.5s' } },
    along: DOUBTED,
    shows: (call) => commitsIn(1500)(call) && first(call).commits[0].reason === 'max_delay',
  },
  { key: 'turns.end_of_turn', value: 0.1, base: DOUBTED, shows: commitsIn(1500) },
  {
    key: 'endpointing.turn_detector',
    value: 'none',
    options: { detects: true },
    shows: not(printed(/a model ended/)),
  },
  {
    key: 'endpointing.turn_detector',
    value: 'own',
    since: { 'livekit-agents': '1.6.1', '@livekit/agents': '1.4.7' },
    shows: printed(/a model ended/),
  },

  {
    key: 'interruption.min_duration',
    value: '1.5s',
    base: overGreeting(MUSIC.turns[0]),
    options: { greets: true },
    shows: (call) => !has('agent_interrupted')(call) && endsGreeting(call),
  },
  {
    key: 'interruption.min_words',
    value: 3,
    base: overGreeting({ say: 'All right' }),
    options: { greets: true },
    shows: endsGreeting,
  },
  {
    key: 'interruption.false_timeout',
    value: '500ms',
    base: overGreeting(MUSIC.turns[0]),
    options: { greets: true },
    since: { 'pipecat-ai': NEVER },
    shows: (call) => has('agent_resumed')(call) && endsGreeting(call),
  },

  { key: 'stt', value: 'own', options: { stt: true }, shows: heard(/my own words/) },
  { key: 'stt.latency', value: '1.2s', shows: commitsIn(1250) },
  { key: 'stt.numbers', value: 'digits', shows: heard(/2 tickets/) },
  { key: 'stt.error_rate', value: 1, shows: not(heard(/need two/)) },
  { key: 'stt.mishear', value: [{ replace: 'two', with: 'ten' }], shows: heard(/ten tickets/) },
  { key: 'turns.mishear', value: 'Indeed', shows: heard(/^Indeed$/) },
  {
    key: 'turns.transcript',
    value: 'Indeed',
    base: rule(),
    options: { realtime: true },
    shows: (call) => printed(/^final \[Indeed/m)(call) && played(/Done/)(call),
  },
  { key: 'stt.late', value: '900ms', shows: (call) => first(call).heard.length === 2 },
  { key: 'stt.stall', value: '1s', shows: commitsIn(1300) },
  {
    key: 'stt.finals',
    value: 'split',
    base: UNANSWERED,
    shows: (call) => finals(call) === 'I need|two tickets',
  },
  {
    key: 'stt.finals',
    value: 'cumulative',
    base: UNANSWERED,
    shows: (call) => finals(call) === 'I need|I need two tickets',
  },
  {
    key: 'stt.finals',
    value: 'duplicate',
    base: UNANSWERED,
    shows: (call) => finals(call) === 'I need two tickets|I need two tickets',
  },
  { key: 'stt.finals', value: 'empty', base: UNANSWERED, shows: printed(/^final \[\]/m) },
  { key: 'stt.finals', value: 'missing', base: UNANSWERED, shows: not(printed(/^final/m)) },
  { key: 'stt.interims', value: 'none', base: UNANSWERED, shows: not(printed(/^interim/m)) },
  { key: 'stt.interims', value: 'revised', base: UNANSWERED, shows: printed(/^interim \[I need (?!two)/m) },
  {
    key: 'stt.eager',
    value: 'sent',
    base: UNANSWERED,
    ...SOMETIMES_EAGER,
    shows: printed(/^eager \[I need two tickets\]/m),
  },
  {
    key: 'stt.eager',
    value: 'revised',
    base: UNANSWERED,
    ...SOMETIMES_EAGER,
    shows: printed(/^eager \[I need two (?!tickets)/m),
  },
  {
    key: 'stt.eager',
    value: 'withdrawn',
    base: UNANSWERED,
    ...SOMETIMES_EAGER,
    shows: printed(/^eager \[I need two\]/m),
  },
  { key: 'stt.disconnect', value: true, shows: (call) => fails('stt')(call) && heard(/tickets/)(call) },
  { key: 'turns.stt', value: { latency: '1.2s' }, shows: commitsIn(1250) },
  {
    key: 'turns.phantom',
    value: 'Thank you',
    control: 'Goodbye',
    base: { turns: [{}, { silence: '1s' }] },
    shows: printed(/^final \[Thank you\]/m),
  },
  {
    key: 'turns.dtmf',
    value: '7',
    control: '8',
    base: { turns: [{}, hangingUpAfter('300ms')] },
    shows: printed(/key 7/),
  },

  {
    key: 'tts',
    value: 'own',
    options: { tts: true },
    shows: (call) => printed(/own voice/)(call) && answersIn(800)(call),
  },
  {
    key: 'tts.rate',
    value: 0.5,
    base: WORDY,
    shows: (call, plain) => speaksFor(call) > speaksFor(plain) + 800,
  },
  {
    key: 'tts.voice',
    value: 'rms',
    base: WORDY,
    shows: (call, plain) => played(/do that/)(call) && speaksFor(call) !== speaksFor(plain),
  },
  { key: 'tts.latency', value: '700ms', shows: answersIn(1500) },
  { key: 'tts.fault', value: 'silent', base: IMPATIENT, shows: isMute },
  { key: 'tts.fault', value: 'fails', base: IMPATIENT, shows: (call) => isMute(call) && fails('tts')(call) },
  { key: 'turns.tts', value: { latency: '700ms' }, shows: answersIn(1500) },

  { key: 'llm', value: 'own', options: { llm: true }, shows: played(/my own model/) },
  { key: 'llm_latency', value: '1s', base: { llm: 'own' }, options: { llm: true }, shows: answersIn(1500) },
  { key: 'llm.otherwise', value: 'Of course.', control: 'Certainly.', shows: played(/Of course/) },
  {
    key: 'llm.greeting',
    value: 'Box office.',
    base: { first_speaker: 'agent', timeout: '3s' },
    options: { greets: true },
    shows: (call) => /Box office/.test(call.greeting),
  },
  { key: 'llm.think', value: '1s', shows: answersIn(1500) },
  { key: 'turns.llm', value: { think: '1s' }, shows: answersIn(1500) },
  {
    key: 'llm.pace',
    value: '400ms',
    base: { llm: { otherwise: 'I can do that.' } },
    shows: timed('latency_ms', 1900, 2600),
  },
  { key: 'llm.stall', value: '700ms', shows: answersIn(1500) },
  { key: 'llm.fault', value: 'fails', base: IMPATIENT, shows: (call) => isMute(call) && fails('llm')(call) },
  {
    key: 'llm.fault_after',
    value: 5,
    base: { llm: { otherwise: 'Yes we can. I will do that.', stall: '1s' } },
    shows: (call) => answersIn(800)(call) && played(/do that/)(call),
  },
  {
    key: 'llm.fault_times',
    value: 1,
    base: { llm: { ...calling({}).llm, stall: '700ms' } },
    shows: answersIn(1800),
  },
  { key: 'llm.rules.when', value: 'tickets', control: 'refund', base: rule(), shows: played(/Done/) },
  { key: 'llm.rules.say', value: 'Sold.', control: 'Done.', base: rule(), shows: played(/Sold/) },
  {
    key: 'llm.rules.asked',
    value: 'card',
    control: 'address',
    base: { llm: { rules: HANDING_ON.llm.rules.toReversed() } },
    only: LIVEKIT,
    shows: played(/Card/),
  },
  {
    key: 'llm.rules.asked',
    value: 'greet',
    control: 'address',
    base: { first_speaker: 'agent', timeout: '3s', llm: { rules: [{ say: 'Welcome.' }] } },
    options: { greets: true },
    only: /pipecat/,
    shows: (call) => /Welcome/.test(call.greeting),
  },
  {
    key: 'llm.rules.in',
    value: 'billing',
    control: 'desk',
    base: rule(),
    only: LIVEKIT,
    shows: played(/Certainly/),
  },
  {
    key: 'llm.rules.side',
    value: 'mood',
    control: 'topic',
    base: { llm: { rules: [{ say: 'cheerful' }] } },
    options: { classifies: true },
    shows: printed(/mood cheerful/),
  },
  {
    key: 'llm.rules.json',
    value: { score: 7 },
    control: { score: 8 },
    base: { llm: { rules: [{ side: 'mood' }] } },
    options: { classifies: true },
    shows: printed(/mood .*score.*7/),
  },
  {
    key: 'llm.rules.call',
    value: { name: 'reserve', args: { count: 2 } },
    base: rule(),
    shows: (call) => printed(/reserved 2/)(call) && first(call).tool_calls[0]?.result === 'real',
  },
  { key: 'llm.rules.say_first', value: 'One moment.', base: calling({}), shows: played(/One moment.*Done/) },
  {
    key: 'llm.rules.on_error',
    value: 'No: {error}.',
    since: { 'pipecat-ai': '1.8.0' },
    base: calling({}, { fails: 'sold out' }),
    shows: played(/No.*sold out/),
  },

  {
    key: 'tools.*.returns',
    value: 'mocked',
    base: calling({ say: 'It is {result}.' }),
    shows: (call) => played(/mocked/)(call) && !printed(/reserved/)(call),
  },
  { key: 'tools.*.takes', value: '700ms', base: calling({}, { returns: 'mocked' }), shows: answersIn(1800) },
  {
    key: 'tools.*.fails',
    value: 'sold out',
    base: calling({}),
    shows: (call) => first(call).tool_calls[0]?.error === 'sold out' && !printed(/reserved/)(call),
  },
  {
    key: 'tools.*.ends_call',
    value: 'hangup',
    base: calling({}),
    shows: (call) => call.ended_by === 'agent',
  },
  {
    key: 'tools.*.ends_call',
    value: 'transfer',
    base: calling({}),
    shows: (call) => call.ended_by === 'transfer',
  },
];
