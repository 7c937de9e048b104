// Makes the ten-turn call again and again in this process: calls.js SECONDS [KEY=VALUE…]
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { loadCheckedCases } from '../dist/call/load.js';
import { runCase } from '../dist/call/run-case.js';

const MS_PER_TICK = 10;

// Taken now, since a module's host captures standard output.
const print = process.stdout.write.bind(process.stdout);

const [seconds, ...set] = process.argv.slice(2);
const [testCase] = loadCheckedCases([fileURLToPath(new URL('ten-turns.yaml', import.meta.url))], {
  transport: 'loopback',
  set,
});
const isPython = testCase.written.agent?.module.endsWith('.py');

/** What a Python agent's interpreter has used, from Linux's /proc. */
function interpreter() {
  const pid = isPython && readFileSync(`/proc/self/task/${process.pid}/children`, 'utf8').trim();
  if (!pid) return { cpuMs: 0, peakKb: 0 };
  const [user, system] = readFileSync(`/proc/${pid}/stat`, 'utf8')
    .split(') ')[1]
    .split(' ')
    .slice(11, 13)
    .map(Number);
  const peakKb = Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))[1]);
  return { cpuMs: (user + system) * MS_PER_TICK, peakKb };
}

/** CPU time counts every thread, so the garbage collector and the compiler get no free second core. */
function cpuMs() {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000 + interpreter().cpuMs;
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
    peakMb: Math.round((process.resourceUsage().maxRSS + interpreter().peakKb) / 1024),
  };
}

// The first stretch loads the agent and fills the voice's cache.
await callFor(seconds * 500);
print(JSON.stringify(await callFor(seconds * 1000)));
