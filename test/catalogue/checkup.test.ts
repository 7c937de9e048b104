import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { type Checkup, checkup } from '../../src/checkup/checkup.ts';
import { checkupKinds } from '../../src/checkup/kinds.ts';
import { plan } from '../../src/checkup/plan.ts';
import { findSubject } from '../../src/checkup/subject.ts';
import { PACKAGE_ROOT } from '../../src/files/package.ts';
import { audiosim, folderWith } from '../support/cli.ts';
import { needsTime } from '../support/needs.ts';

needsTime();

const transport = 'loopback';

/** Answers any sound with a word, and shows nothing of itself. */
const SPEECH_TO_SPEECH = `import { defineAgent } from 'audiosim';
export default defineAgent(({ line, vad, tts }) => {
  const ears = vad.open(async ({ kind }) => {
    if (kind === 'speech_stopped') line.send({ kind: 'audio', pcm: (await tts.say('Yes')).pcm, rateHz: 16000 });
  });
  line.onPacket((packet) => packet.kind === 'audio' && ears.push(packet.pcm));
});`;

function numbers({ findings }: Checkup, status: string): number[] {
  return findings.filter((finding) => finding.status === status).map(({ number }) => number);
}

function causeOf({ findings }: Checkup, kind: number): string | undefined {
  return findings.find(({ number }) => number === kind)?.cause;
}

test('a LiveKit agent with a greeting and userdata is checked with its own settings', {
  timeout: 120_000,
}, async () => {
  const report = await checkup(undefined, { transport, cwd: join(PACKAGE_ROOT, 'examples/frontdesk') });
  expect([report.agent, report.source]).toEqual(['agent.sim.ts', 'scenarios/frontdesk.yaml']);
  expect(numbers(report, 'not_run')).toEqual([]);
  // The barge-ins come after the SDK's echo warm-up, and speech over the greeting falls inside it.
  expect(numbers(report, 'passed')).toEqual(expect.arrayContaining([28, 11, 13, 15, 16]));
  expect(causeOf(report, 10)).toMatch(/"Cancel my order.*lost/);
  expect(report.findings.find(({ number }) => number === 1)).toMatchObject({
    cause: expect.stringMatching(/900 ms pause/),
    fix: expect.stringContaining('minDelay: 1200'),
    tried: 'With that setting it passes.',
  });
  expect(causeOf(report, 20)).toMatch(/echo/);
});

test('kinds that an agent cannot show, or that never reach it, are not run', async () => {
  const report = await checkup(undefined, {
    transport,
    cwd: folderWith({ 'agent.sim.ts': SPEECH_TO_SPEECH }),
  });
  expect(numbers(report, 'passed')).toContain(28);
  expect(causeOf(report, 5)).toBe("the agent does not use audiosim's recogniser");
  expect(causeOf(report, 1)).toMatch(/does not show where its turns end/);
  expect(causeOf(report, 13)).toBe('the reply was too short to interrupt');
  expect(numbers(report, 'not_run')).toEqual(expect.arrayContaining([1, 5, 13]));
});

test('nothing more is tried on an agent that fails the plain call', async () => {
  const cwd = folderWith({
    'mute.js': "import { defineAgent } from 'audiosim'; export default defineAgent(() => ({}));",
  });
  const report = await checkup('mute.js', { transport, cwd });
  expect(numbers(report, 'failed')).toEqual([28]);
  expect(report.run.cases).toHaveLength(1);
  expect(causeOf(report, 1)).toBe('the plain call has to pass first');
});

test('settings count only where all of the agent’s scenarios agree', () => {
  const cwd = folderWith({
    'scenarios/a.yaml': `agent: { module: ../desk.js }
userdata: { plan: gold }
endpointing: { vad: energy }
turns: [{ say: Hello }]
scenarios:
  - { label: patient, endpointing: { min_delay: 2s } }
  - { label: noisy, endpointing: { min_delay: 1s }, channel: { preset: mobile } }`,
    'desk.js': '',
    'other.js': '',
  });
  const settingsFor = (path?: string) => findSubject(path, { transport, cwd, isNamed: false }).settings;
  const own = { agent: { module: '../desk.js' }, userdata: { plan: 'gold' }, endpointing: { vad: 'energy' } };
  expect([settingsFor(), settingsFor('desk.js')]).toEqual([own, own]);
  expect(settingsFor('other.js')).toEqual({ agent: { module: 'other.js' } });
});

test('a worker in a room keeps its models, and faults that a room refuses are not run', () => {
  const kinds = [28, 4, 13, 17, 23].map((wanted) => checkupKinds().find(({ number }) => number === wanted)!);
  const subject = { settings: { agent: { name: 'desk' } }, dir: PACKAGE_ROOT, source: undefined };
  const planned = plan(kinds, subject, { transport: 'livekit' });
  expect(planned.map((entry) => ('reason' in entry ? entry.reason : entry.testCase.written.llm))).toEqual([
    'own',
    'the agent keeps its own recogniser',
    'own',
    'the agent keeps its own voice',
    expect.stringMatching(/^on livekit, WebRTC sends at its own pace/),
  ]);
});

test('a folder with no agent, a missing module and an unknown kind each get an error with the fix', async () => {
  const cwd = folderWith();
  await expect(checkup(undefined, { transport, cwd })).rejects.toThrow(/audiosim init/);
  await expect(checkup('gone.ts', { transport, cwd })).rejects.toThrow(/gone.ts .*no such file/);
  await expect(checkup(undefined, { transport, cwd: PACKAGE_ROOT, filter: '2' })).rejects.toThrow(
    /no kind matches/,
  );
});

test('the command exits 1 with the cause and a fix, and 0 once the fix is made', async () => {
  const cwd = folderWith({ 'scenarios/a.yaml': 'turns: [{ say: Hello }]' });
  const weak = await audiosim(['checkup', '--filter', '14', '--output', 'run.json'], { cwd });
  expect(weak.status).toBe(1);
  expect(weak.stdout).toMatch(/✗ 14 .*\n +cause +"Mm-hm" stopped the reply.*\n +fix +.*min_words/);
  expect(JSON.parse(readFileSync(join(cwd, 'run.json'), 'utf8'))).toMatchObject({
    summary: { passed: 1, failed: 1 },
  });

  const sound = await audiosim(['checkup', '--filter', '14', '--set', 'interruption.min_words=3', '--json'], {
    cwd,
  });
  expect(sound.status).toBe(0);
  expect(JSON.parse(sound.stdout)).toMatchObject({
    findings: [{ number: 28 }, { number: 14, status: 'passed' }],
  });
});

test('the command to see a kind again holds no secret that --set was given', async () => {
  const secret = 'sk-4f9a1c7e2b8d6035';
  const cwd = folderWith({ 'scenarios/a.yaml': 'turns: [{ say: Hello }]' });
  const { stdout } = await audiosim(['checkup', '--set', `userdata.key=${secret}`], {
    cwd,
    env: { MY_API_KEY: secret },
  });
  expect(stdout).toContain("audiosim checkup --set 'userdata.key=[MY_API_KEY]' --filter");
  expect(stdout).not.toContain(secret);
});

test('a reporter gets each fix beside its cause', async () => {
  const cwd = folderWith({ 'scenarios/a.yaml': 'turns: [{ say: Hello }]' });
  const { status, stdout } = await audiosim(['checkup', '--filter', '14', '--reporter', 'junit'], { cwd });
  expect(status).toBe(1);
  expect(stdout).toMatch(/^<\?xml.*\n<testsuites name="audiosim" tests="2" failures="1"/);
  expect(stdout).toMatch(/<failure message="[^"]*stopped the reply[^"]*Fix: [^"]*min_words/);
});
