// Speed and memory. `npm run bench -- WORD…` runs only the rows whose name holds one of the words.
import { execFileSync, spawnSync } from 'node:child_process';
import { cpus } from 'node:os';
import { fileURLToPath } from 'node:url';
import { wholeRun } from './scale.js';

const here = (path) => fileURLToPath(new URL(path, import.meta.url));
const wanted = process.argv.slice(2);
const python = process.env.AUDIOSIM_TEST_PYTHON ?? 'python3';
const NOISY = 'channel={ codec: mulaw, noise: { kind: white, snr_db: 20 } }';

function startUpMs(...args) {
  const times = Array.from({ length: 21 }, () => {
    const start = performance.now();
    spawnSync(process.execPath, args);
    return performance.now() - start;
  });
  return Math.round(times.sort((a, b) => a - b)[10]);
}

function speedOf(program, ...args) {
  const { timesRealTime, peakMb, speechPercent } = JSON.parse(
    execFileSync(program, args, { encoding: 'utf8' }),
  );
  return `${timesRealTime} times real time, ${peakMb} MB${speechPercent ? `, caller speaks ${speechPercent}%` : ''}`;
}

const calls = (seconds, ...set) => speedOf(process.execPath, here('calls.js'), seconds, ...set);

function withPython(library, measure) {
  const found =
    spawnSync(python, ['-c', `import importlib.util as u; assert u.find_spec("${library}")`]).status === 0;
  return found ? measure() : `needs ${library} in AUDIOSIM_TEST_PYTHON`;
}

const pythonCalls = (library, module) =>
  withPython(library, () => calls(10, `agent.python=${python}`, `agent.module=${here(module)}`));

function ratio(first, second) {
  const [a, b] = [wholeRun(first), wholeRun(second)];
  const times = (Math.max(a.seconds, b.seconds) / Math.min(a.seconds, b.seconds)).toFixed(2);
  return `${a.seconds.toFixed(1)} s and ${b.seconds.toFixed(1)} s: ${times} times; ${a.peakMb} and ${b.peakMb} MB`;
}

const ROWS = {
  'audiosim --help': () =>
    `${startUpMs(here('../bin/audiosim.js'), '--help')} ms; node alone ${startUpMs('-e', '')} ms`,
  'peer: voicebench and its mock': () => withPython('voicebench', () => speedOf(python, here('peer.py'), 4)),
  'built-in agent, clean line': () => calls(4),
  'built-in agent, noisy mu-law line': () => calls(4, NOISY),
  'LiveKit Node session': () => calls(10, `agent.module=${here('livekit-agent.js')}`),
  'Python: LiveKit session': () => pythonCalls('livekit', 'livekit_agent.py'),
  'Python: Pipecat pipeline': () => pythonCalls('pipecat', 'pipecat_agent.py'),
  'scale: 100 and 1,000 calls': () => ratio({ cases: 100 }, { cases: 1000 }),
  'scale: 100 and 1,000 turns': () => ratio({ cases: 5, turns: 100 }, { cases: 5, turns: 1000 }),
  'workers: 1 and 2, 1,000 noisy calls': () =>
    ratio({ cases: 1000, set: [NOISY] }, { cases: 1000, set: [NOISY], workers: 2 }),
};

console.log(`${cpus().length} cores of ${cpus()[0].model}, Node ${process.versions.node}`);
for (const [name, measure] of Object.entries(ROWS)) {
  if (wanted.length === 0 || wanted.some((word) => name.includes(word)))
    console.log(`${name.padEnd(38)}${measure()}`);
}
