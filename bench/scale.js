// Whole runs of the command, start-up and the artifact included.
import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parse } from 'yaml';

const here = (path) => fileURLToPath(new URL(path, import.meta.url));
const { turns: TURNS, ...SETTINGS } = parse(readFileSync(here('ten-turns.yaml'), 'utf8'));
/** This many turns take thirty seconds. */
const SHORT = 6;

export function wholeRun({ cases, turns = SHORT, workers = 1, set = [] }) {
  const dir = mkdtempSync(join(tmpdir(), 'audiosim-bench-'));
  try {
    const suite = {
      ...SETTINGS,
      turns: Array.from({ length: turns }, (_, index) => TURNS[index % TURNS.length]),
      matrix: { seed: Array.from({ length: cases }, (_, seed) => seed) },
    };
    writeFileSync(join(dir, 'suite.json'), JSON.stringify(suite));
    const flags = [
      '--output',
      'run.json',
      '--workers',
      workers,
      ...set.flatMap((setting) => ['--set', setting]),
    ];
    const args = ['--import', here('usage.js'), here('../bin/audiosim.js'), 'run', 'suite.json', ...flags];
    const start = performance.now();
    const { status, output } = spawnSync(process.execPath, args, {
      cwd: dir,
      stdio: ['ignore', 'ignore', 'inherit', 'pipe'],
    });
    if (status !== 0) throw new Error(`the run exited ${status}`);
    return {
      seconds: (performance.now() - start) / 1000,
      peakMb: Math.round(JSON.parse(output[3]).maxRSS / 1024),
    };
  } finally {
    rmSync(dir, { recursive: true });
  }
}
