// Plays the frontdesk example on both clocks, and compares commits, tool calls and check results.
// Run `npx tsc`, then `node bench/livekit-clocks.js`. The wall clock's half takes about 90 s.
import { fileURLToPath } from 'node:url';
import { loadCheckedCases } from '../dist/call/load.js';
import { runCases } from '../dist/suite/run-cases.js';
import { differingCalls } from './clocks.js';

const scenarios = fileURLToPath(new URL('../examples/frontdesk/scenarios', import.meta.url));
const cases = loadCheckedCases([scenarios], { transport: 'loopback' });

async function results(options) {
  const all = [];
  for await (const { result } of runCases(cases, options)) all.push(result);
  return all;
}

const virtual = await results({});
const wall = await results({ clock: 'wall', workers: 3 });
const differing = differingCalls(virtual, wall);
for (const { id } of differing) console.log(`differs: ${id}`);
console.log(`${virtual.length - differing.length} of ${virtual.length} calls are the same on both clocks.`);

const endpoints = (run) =>
  run.flatMap(({ turns }) => turns.flatMap(({ timing }) => timing.endpoint_ms ?? []));
const onWall = endpoints(wall);
const gapsMs = endpoints(virtual)
  .map((ms, index) => Math.abs(ms - onWall[index]))
  .sort((a, b) => a - b);
console.log(
  `Endpoint times differ by a median of ${gapsMs[gapsMs.length >> 1]} ms, and ${gapsMs.at(-1)} ms at most.`,
);
process.exitCode = differing.length === 0 ? 0 : 1;
