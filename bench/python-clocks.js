// Plays both Python examples ten times on the virtual clock and once on the wall clock, and compares them.
// Run `npx tsc`, then this, with AUDIOSIM_TEST_PYTHON set. It takes about four minutes; name an example for less.
import { fileURLToPath } from 'node:url';
import { loadCheckedCases } from '../dist/call/load.js';
import { runCases } from '../dist/suite/run-cases.js';
import { differingCalls } from './clocks.js';

const RUNS = 10;
const named = process.argv.slice(2);

async function results(cases, options) {
  const all = [];
  for await (const { result } of runCases(cases, options)) {
    if (result.error) throw new Error(`${result.id}: ${result.error.message}`);
    all.push(result);
  }
  return all;
}

for (const example of named.length > 0 ? named : ['frontdesk', 'pipecat']) {
  const dir = fileURLToPath(new URL(`../examples/${example}/`, import.meta.url));
  const cases = loadCheckedCases([`${dir}scenarios`], {
    transport: 'loopback',
    set: [`agent.module=${dir}agent_sim.py`, `agent.python=${process.env.AUDIOSIM_TEST_PYTHON ?? 'python3'}`],
  });
  const runs = [];
  // A new interpreter each time, and every other time the cases in reverse.
  for (let run = 0; run < RUNS; run++) {
    const inOrder = (list) => (run % 2 ? list.toReversed() : list);
    runs.push(inOrder(await results(inOrder(cases), { workers: 1 })));
  }
  const [virtual] = runs;
  const same = runs.filter((run) => JSON.stringify(run) === JSON.stringify(virtual));
  console.log(`${example}: ${same.length} of ${RUNS} runs have the same bytes.`);

  const wall = await results(cases, { clock: 'wall', workers: 3 });
  const differing = differingCalls(virtual, wall);
  for (const { id } of differing) console.log(`differs: ${id}`);
  console.log(
    `${example}: ${cases.length - differing.length} of ${cases.length} calls are the same on both clocks.`,
  );
  if (same.length < RUNS || differing.length > 0) process.exitCode = 1;
}
