// As calls.js, for a Python module: python-calls.js SECONDS agent.module=FILE [KEY=VALUE…]
// It counts the interpreter's CPU time too, which it reads from Linux's /proc.
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { loadCheckedCases } from '../dist/call/load.js';
import { runCase } from '../dist/call/run-case.js';

const MS_PER_TICK = 10;

const [seconds, ...set] = process.argv.slice(2);
const [testCase] = loadCheckedCases([fileURLToPath(new URL('ten-turns.yaml', import.meta.url))], {
  transport: 'loopback',
  set: [`agent.python=${process.env.AUDIOSIM_TEST_PYTHON ?? 'python3'}`, ...set],
});

function interpreter(file) {
  const pid = readFileSync(`/proc/self/task/${process.pid}/children`, 'utf8').trim();
  return readFileSync(`/proc/${pid}/${file}`, 'utf8');
}

function cpuMs() {
  const { user, system } = process.cpuUsage();
  const [userTicks, systemTicks] = interpreter('stat').split(') ')[1].split(' ').slice(11, 13).map(Number);
  return (user + system) / 1000 + (userTicks + systemTicks) * MS_PER_TICK;
}

async function call(seed) {
  const { result } = await runCase({ ...testCase, seed });
  if (result.status !== 'passed')
    throw new Error(`the call did not pass: ${JSON.stringify(result.error ?? result.checks)}`);
  return result;
}

// The first call starts the interpreter, imports the framework and fills the voice's cache.
await call(0);
const start = cpuMs();
let simulatedMs = 0;
let speechMs = 0;
for (let seed = 1; cpuMs() - start < seconds * 1000; seed++) {
  const result = await call(seed);
  simulatedMs += result.simulated_ms;
  for (const { timing } of result.turns) speechMs += timing.speech_end_ms - timing.speech_start_ms;
}
const peakKb = process.resourceUsage().maxRSS + Number(/VmHWM:\s*(\d+)/.exec(interpreter('status'))[1]);
console.log(
  JSON.stringify({
    timesRealTime: Math.round(simulatedMs / (cpuMs() - start)),
    speechPercent: Math.round((100 * speechMs) / simulatedMs),
    peakMb: Math.round(peakKb / 1024),
  }),
);
