import fc from 'fast-check';

const LINES = [
  'I would like to change my address',
  'My number is four one five [pause 900ms] two two seven',
  'Send fifteen tickets to my office on Tuesday',
  'No [pause 300ms] cancel my order',
  'Yes',
  'Mm-hm',
  'Thanks, that is all',
];

const time = (min: number, max: number) => fc.integer({ min, max }).map((ms) => `${ms}ms`);

/** A mapping in which each key is there about one time in `oneIn`. */
function some(oneIn: number, keys: Record<string, fc.Arbitrary<unknown>>) {
  const sparse = Object.entries(keys).map(([key, value]) => [
    key,
    fc.oneof({ weight: oneIn - 1, arbitrary: fc.constant(undefined) }, { weight: 1, arbitrary: value }),
  ]);
  return fc
    .record(Object.fromEntries(sparse) as Record<string, fc.Arbitrary<unknown>>)
    .map((all) => Object.fromEntries(Object.entries(all).filter(([, value]) => value !== undefined)));
}

const merged = (...parts: fc.Arbitrary<object>[]) =>
  fc.tuple(...parts).map((all) => Object.assign({}, ...all) as Record<string, unknown>);

const eitherWay = {
  noise: fc.record({
    kind: fc.constantFrom('white', 'pink', 'brown', 'hum', 'babble'),
    snr_db: fc.integer({ min: 0, max: 40 }),
  }),
  gain_db: fc.integer({ min: -40, max: 20 }),
  clip_db: fc.integer({ min: -35, max: 0 }),
  codec: fc.constantFrom('mulaw', 'alaw', 'opus'),
  loss: fc.record({ rate: fc.constantFrom(0.02, 0.1, 0.4), burst: fc.integer({ min: 1, max: 10 }) }),
  delay: time(0, 800),
  jitter: time(0, 200),
  stall: merged(
    fc.record({ at: time(0, 4000), duration: time(0, 1500) }),
    some(2, { every: time(2000, 5000) }),
  ),
  frame_size: time(5, 200),
  late_attach: time(0, 1500),
  preset: fc.constantFrom('pstn', 'mobile', 'voip'),
};

const channel = merged(
  some(6, { ...eitherWay, echo: fc.record({ gain_db: fc.integer({ min: -40, max: -5 }) }) }),
  some(20, {
    mislabel: fc.constantFrom({ actual_hz: 8000, label_hz: 16_000 }, { actual_hz: 48_000, label_hz: 16_000 }),
  }),
  some(3, { outbound: some(6, { ...eitherWay, playout_buffer: time(0, 1000) }) }),
);

const recogniserFaults = {
  latency: fc.oneof(time(0, 1200), fc.constantFrom('deepgram', 'aws')),
  late: time(0, 2000),
  finals: fc.constantFrom('split', 'duplicate', 'cumulative', 'empty', 'missing'),
  interims: fc.constantFrom('revised', 'none'),
  stall: time(0, 3000),
  disconnect: fc.boolean(),
};

const spoken = merged(
  fc.record({ say: fc.constantFrom(...LINES) }),
  some(3, { stt: some(4, recogniserFaults) }),
  some(8, {
    gain_db: fc.integer({ min: -30, max: 6 }),
    mishear: fc.constantFrom([{ insert: 'Um' }], 'Something else entirely'),
    tts: fc.record({ fault: fc.constantFrom('silent', 'fails') }),
  }),
);

const action = fc.oneof(
  { weight: 7, arbitrary: spoken },
  fc.constant({ play: 'fixtures/audio/refund.wav', text: 'I would like a refund for order four two seven' }),
  fc.record({ sound: fc.constantFrom('cough', 'laugh', 'door', 'typing', 'music', 'talk') }),
  fc.record({
    dtmf: fc.record({ digits: fc.constant('41#'), as: fc.constantFrom('tones', 'events', 'both') }),
  }),
  fc.record({ silence: time(1, 2000) }),
  fc.record({ mute: time(1, 3000) }),
  fc.record({ phantom: fc.constant('Thank you') }),
);

const start = some(2, {
  start: fc.record({
    after: fc.constantFrom<unknown[]>(
      'agent_done',
      'agent_speaking',
      'tool_started',
      'caller_done',
      'call_start',
      {
        agent_says: 'help',
      },
    ),
    by: fc.oneof(fc.constant('0ms'), time(0, 1500)),
  }),
});

const turns = fc
  .tuple(
    fc.array(merged(action, start, some(12, { if: fc.constant({ reply: { contains: 'help' } }) })), {
      minLength: 1,
      maxLength: 4,
    }),
    fc.array(merged(fc.constant({ hangup: true }), start), { maxLength: 1 }),
  )
  .map((parts) => parts.flat());

const tool = some(3, { takes: time(0, 2000), fails: fc.constant('No stock') });

/** Any call to the built-in agent: every kind of line and anchor, over every kind of fault. */
export const anyScenario = merged(
  fc.record({
    seed: fc.nat(1000),
    timeout: fc.constant('8s'),
    channel,
    stt: merged(
      some(12, recogniserFaults),
      some(6, {
        error_rate: fc.constantFrom(0.1, 0.5),
        numbers: fc.constantFrom('digits', 'words', 'times'),
      }),
    ),
    endpointing: some(3, { profile: fc.constant('pipecat'), min_delay: time(0, 1500) }),
    interruption: some(4, { min_duration: time(0, 1000), min_words: fc.nat(3) }),
    llm: merged(
      fc.constant({
        otherwise: 'I can help with orders and returns.',
        rules: [
          { when: 'tickets', say_first: 'One moment.', call: { name: 'reserve' }, say: 'Done.' },
          { when: 'that is all', say_first: 'Goodbye.', call: { name: 'end_call' } },
        ],
      }),
      some(3, { greeting: fc.constant('Hello, how can I help?'), think: time(0, 1500) }),
    ),
    tools: fc.record({
      reserve: tool,
      end_call: fc.record({ ends_call: fc.constantFrom('hangup', 'transfer') }),
    }),
    turns,
  }),
);
