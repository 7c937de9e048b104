// Measures a LiveKit room against loopback. Needs the three LIVEKIT_ variables.
//   node bench/room.js drift [RUNS]    verdicts and timing of the shipped scenarios and the example
//   node bench/room.js pace            how the caller's delay moves over a five-minute call
import { cpus, loadavg } from 'node:os';
import { checkedCasesFrom, loadCheckedCases } from '../dist/call/load.js';
import { runCase } from '../dist/call/run-case.js';
import { runCases } from '../dist/suite/run-cases.js';

const SUITES = ['scenarios', 'examples/frontdesk/scenarios'];
const CALLS_AT_ONCE = 3;
const PACE_LINES = 61;
const PACE_STEP_S = 5;

const quantile = (values, share) => values.toSorted((a, b) => a - b)[Math.round(share * (values.length - 1))];
const spread = (values) => [0, 0.5, 0.95, 1].map((share) => quantile(values, share)).join(' / ');
const load = () => `load ${loadavg()[0].toFixed(1)} on ${cpus().length} cores`;
const verdicts = ({ status, checks, turns }) =>
  JSON.stringify([
    status,
    checks.map((check) => [check.name, check.turn, check.status]),
    turns.map((turn) => turn.verdict),
  ]);

async function resultsOn(transport) {
  const results = [];
  const cases = loadCheckedCases(SUITES, { transport });
  for await (const { result } of runCases(cases, { workers: CALLS_AT_ONCE })) results.push(result);
  return results;
}

async function drift(runs) {
  const base = await resultsOn('loopback');
  const drifts = { endpoint_ms: [], latency_ms: [] };
  for (let run = 1; run <= runs; run++) {
    const live = await resultsOn('livekit');
    const odd = live.filter((result, index) => verdicts(result) !== verdicts(base[index]));
    console.log(`run ${run}: ${live.length - odd.length} of ${live.length} cases as on loopback, ${load()}`);
    for (const { id, error, checks } of odd)
      console.log(
        id,
        error,
        checks.filter(({ status }) => status !== 'passed'),
      );
    for (const [name, values] of Object.entries(drifts)) {
      const times = (results) => results.flatMap(({ turns }) => turns.map((turn) => turn.timing?.[name]));
      const before = times(base);
      for (const [index, ms] of times(live).entries())
        if (ms != null && before[index] != null) values.push(ms - before[index]);
    }
  }
  for (const [name, values] of Object.entries(drifts))
    console.log(
      `${name}, room less loopback, min / median / p95 / max of ${values.length}: ${spread(values)}`,
    );
}

/** The same word every five seconds, timed as it reaches the other participant. */
async function pace() {
  const onsetsMs = [];
  const agent = {
    async start(line, { clock }) {
      let lastSound = -Infinity;
      line.onPacket(({ pcm }) => {
        const first = pcm?.findIndex((sample) => Math.abs(sample) > 1000) ?? -1;
        if (first < 0) return;
        if (clock.now() - lastSound > 16_000) onsetsMs.push((clock.now() - pcm.length + first) / 16);
        lastSound = clock.now();
      });
      return { observes: [], stop: async () => ({}) };
    },
  };
  const turns = Array.from({ length: PACE_LINES }, (_, index) => ({
    say: 'Eight',
    start: { after: 'call_start', by: `${1 + index * PACE_STEP_S}s` },
  }));
  const options = { transport: 'livekit', dir: process.cwd(), agent };
  const { result } = await runCase(checkedCasesFrom({ timeout: '6s', turns }, options)[0], { agent });
  if (onsetsMs.length !== PACE_LINES)
    throw new Error(result.error?.message ?? `heard ${onsetsMs.length} words`);
  const delays = onsetsMs.map((ms, index) => Math.round(ms - result.turns[index].timing.speech_start_ms));
  const [first, last] = [delays.slice(0, 12), delays.slice(-12)].map((minute) => quantile(minute, 0.5));
  console.log(`delay in ms: ${delays.join(' ')}`);
  console.log(`min / median / p95 / max: ${spread(delays)}`);
  console.log(
    `median of the first minute ${first}, of the last ${last}: drift ${last - first} ms, ${load()}`,
  );
}

const [what, runs = '5'] = process.argv.slice(2);
if (what === 'drift') await drift(Number(runs));
else if (what === 'pace') await pace();
else throw new Error('usage: node bench/room.js drift [RUNS] | pace');
