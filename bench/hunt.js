// Hunts in copies of the frontdesk example: one unchanged, and one for each planted fault.
// Usage: node bench/hunt.js [SEED] [WORKERS]
import { spawnSync } from 'node:child_process';
import { cpSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const ROOT = fileURLToPath(new URL('..', import.meta.url));
const [seed = '0', workers = '1'] = process.argv.slice(2);

const HASTY = `override async onUserTurnCompleted(_chat: llm.ChatContext, said: llm.ChatMessage): Promise<void> {
    if (said.textContent?.includes('dot com')) this.session.say('You are booked.');
  }

  $&`;

/** Each edits src/front-desk.ts, and names the finding that it should bring. */
const COPIES = [
  { name: 'unchanged' },
  {
    name: 'no read-back',
    edit: [/ctx\.session\.say\(`That is .*/, ''],
    expected: { symptom: 'wrong_value', subject: 'select_slot' },
  },
  {
    name: 'too short a delay',
    edit: [/const MIN_DELAY_MS = \d+/, 'const MIN_DELAY_MS = 300'],
    expected: { symptom: 'check', subject: 'turns' },
  },
  {
    name: 'a reply before the tool answers',
    edit: [/override async onEnter/, HASTY],
    expected: { symptom: 'false_claim', subject: 'book_appointment' },
  },
];

function copyWith(edit) {
  const dir = mkdtempSync(join(tmpdir(), 'audiosim-hunt-'));
  for (const name of ['package.json', 'agent.sim.ts', 'src', 'scenarios']) {
    cpSync(join(ROOT, 'examples/frontdesk', name), join(dir, name), { recursive: true });
  }
  symlinkSync(join(ROOT, 'node_modules'), join(dir, 'node_modules'), 'junction');
  const file = join(dir, 'src/front-desk.ts');
  const source = readFileSync(file, 'utf8');
  if (edit && !edit[0].test(source)) throw new Error(`front-desk.ts no longer has ${edit[0]}`);
  if (edit) writeFileSync(file, source.replace(...edit));
  return dir;
}

for (const { name, edit, expected } of COPIES) {
  const dir = copyWith(edit);
  const args = [join(ROOT, 'bin/audiosim.js'), 'hunt', '--json', '--seed', seed, '--workers', workers];
  const { stdout } = spawnSync(process.execPath, args, { cwd: dir, stdio: ['ignore', 'pipe', 'inherit'] });
  rmSync(dir, { recursive: true });
  const { findings, calls, hunted } = JSON.parse(stdout);
  const isPlanted = ({ symptom, subject, perturbations, confirmed }) =>
    symptom === expected.symptom && subject === expected.subject && perturbations.length === 1 && confirmed;
  const isRight = expected ? findings.some(isPlanted) : findings.length === 0;
  if (!isRight) process.exitCode = 1;
  console.log(
    `${isRight ? '✓' : '✗'} ${name}: ${findings.length} found in ${calls} calls from ${hunted} cases`,
  );
  for (const { cause, found_after: after, perturbations, detail } of findings) {
    console.log(
      `    after ${after} calls: ${cause}\n      ${JSON.stringify(perturbations)}\n      ${detail}`,
    );
  }
}
