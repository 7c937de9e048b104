// Makes the ten-turn call again and again in this process: calls.js SECONDS [KEY=VALUE…]
import { fileURLToPath } from 'node:url';
import { loadCheckedCases } from '../dist/call/load.js';
import { runCase } from '../dist/call/run-case.js';

// Taken now, since a module's host captures standard output.
const print = process.stdout.write.bind(process.stdout);

const [seconds, ...set] = process.argv.slice(2);
const [testCase] = loadCheckedCases([fileURLToPath(new URL('ten-turns.yaml', import.meta.url))], {
  transport: 'loopback',
  set,
});

/** CPU time counts every thread, so the garbage collector and the compiler get no free second core. */
function cpuMs() {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

async function callFor(budgetMs) {
  const start = cpuMs();
  let simulatedMs = 0;
  let speechMs = 0;
  for (let seed = 0; cpuMs() - start < budgetMs; seed++) {
    const { result } = await runCase({ ...testCase, seed });
    if (result.status !== 'passed')
      throw new Error(`the call did not pass: ${JSON.stringify(result.error ?? result.checks)}`);
    simulatedMs += result.simulated_ms;
    for (const { timing } of result.turns) speechMs += timing.speech_end_ms - timing.speech_start_ms;
  }
  return {
    timesRealTime: Math.round(simulatedMs / (cpuMs() - start)),
    speechPercent: Math.round((100 * speechMs) / simulatedMs),
    peakMb: Math.round(process.resourceUsage().maxRSS / 1024),
  };
}

// The first stretch loads the agent and fills the voice's cache.
await callFor(seconds * 500);
print(JSON.stringify(await callFor(seconds * 1000)));
