// Speed and memory. `npm run bench -- NAME…` runs only the rows whose name holds one of the words.
import { execFileSync, spawnSync } from 'node:child_process';
import { cpus } from 'node:os';
import { fileURLToPath } from 'node:url';

const here = (path) => fileURLToPath(new URL(path, import.meta.url));
const wanted = process.argv.slice(2);
const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

function startUpMs(...args) {
  const times = Array.from({ length: 21 }, () => {
    const start = performance.now();
    spawnSync(process.execPath, args);
    return performance.now() - start;
  });
  return Math.round(median(times));
}

function calls(seconds, ...set) {
  const measured = JSON.parse(
    execFileSync(process.execPath, [here('calls.js'), seconds, ...set], { encoding: 'utf8' }),
  );
  return `${measured.timesRealTime} times real time, ${measured.peakMb} MB, caller speaks ${measured.speechPercent}%`;
}

const ROWS = {
  'audiosim --help': () =>
    `${startUpMs(here('../bin/audiosim.js'), '--help')} ms; node alone ${startUpMs('-e', '')} ms`,
  'built-in agent, clean line': () => calls(4),
  'built-in agent, noisy mu-law line': () =>
    calls(4, 'channel={ codec: mulaw, noise: { kind: white, snr_db: 20 } }'),
  'LiveKit Node session': () => calls(10, `agent.module=${here('livekit-agent.js')}`),
};

console.log(
  `${cpus()[0].model}, Node ${process.versions.node}. The baseline is real time: a call made by phone is 1.`,
);
for (const [name, measure] of Object.entries(ROWS)) {
  if (wanted.length === 0 || wanted.some((word) => name.includes(word)))
    console.log(`${name.padEnd(36)}${measure()}`);
}
