import { describe, expect, test } from 'vitest';
import { livekitServer } from '../support/livekit-server.ts';
import { runInRoom, startWorker, WORKER } from './rig.ts';

describe.for(['Node', 'Python'] as const)('a %s worker', (language) => {
  test('is dispatched with its data, is interrupted, and has its hearing, tools and verdict reported', async (context) => {
    const server = await livekitServer(context);
    await startWorker(context, language, server);
    const { status, result, stdout } = await runInRoom(
      {
        ...WORKER,
        agent: { name: 'box-office', metadata: { tenant: 7 } },
        caller: { attributes: { 'sip.phoneNumber': '+15550100' } },
        first_speaker: 'agent',
        userdata: {
          show: "A Winter's Tale",
          wanted: 15,
          transcripts: ['Read me the terms', 'Stop there I need 50 tickets'],
        },
        turns: [
          { dtmf: { digits: '4#', as: 'events' } },
          { say: 'Read me the terms', start: { after: 'caller_done' } },
          {
            say: 'Stop there I need fifteen tickets',
            start: { after: 'agent_speaking', by: '1s' },
            expect: {
              heard: 'as_sent',
              barge_in: 'yields',
              tools: [{ name: 'reserve', args: { count: 50 } }],
            },
          },
        ],
        expect: { greeting: { contains: 'box office' } },
      },
      server.env,
    );
    const [, terms, order] = result.turns;
    const failed = result.checks.filter((check) => check.status !== 'passed');
    expect(
      failed.map(({ name, turn }) => [name, turn]),
      stdout,
    ).toEqual([
      ['heard', 3],
      ['agent_verdict', null],
    ]);
    expect(status).toBe(1);
    expect(stdout).toContain('reserved 50, not 15');
    expect(terms).toMatchObject({ heard: ['Read me the terms'], verdict: 'exact' });
    expect(terms!.reply_played).toMatch(/^These are the terms/);
    expect(terms!.reply_played).not.toContain('the end');
    expect(order).toMatchObject({
      edits: [{ sent: 'fifteen', heard: '50', entity: 'number' }],
      reply_played: 'They are reserved',
    });
    expect(order!.tool_calls).toEqual([
      {
        name: 'reserve',
        arguments: { count: 50 },
        result: {
          show: "A Winter's Tale",
          metadata: '{"tenant":7}',
          phone: '+15550100',
          keys: '4#',
          paid: false,
        },
      },
    ]);
    expect(await server.roomNames()).toEqual([]);
  });

  test('is seen to pause for a noise and to go on', async (context) => {
    const server = await livekitServer(context);
    await startWorker(context, language, server);
    const { status, stdout } = await runInRoom(
      {
        ...WORKER,
        first_speaker: 'agent',
        userdata: { transcripts: ['Read me the terms'] },
        turns: [
          { say: 'Read me the terms', expect: { reply: { contains: 'the end' } } },
          {
            say: 'Nothing that it will understand',
            start: { after: 'agent_speaking', by: '1s' },
            expect: { barge_in: 'resumes' },
          },
        ],
      },
      server.env,
    );
    expect(status, stdout).toBe(0);
  });
});
