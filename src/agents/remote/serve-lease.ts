import { existsSync } from 'node:fs';
import { connect } from 'node:net';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { z } from 'zod';
import { atMost } from '../../clock/real.ts';
import type { HostedCall } from '../../contracts/agent.ts';
import { attempt, configError, infraError } from '../../errors/errors.ts';
import { foldersUpFrom } from '../../files/paths.ts';
import { MEGABYTE, readText } from '../../files/read.ts';
import type { Part } from '../../scenario/parts.ts';

// An agent started by hand knows one address, that of `audiosim serve`. A call borrows it: for as long as
// its connection to the lease port stays open, serve hands every connection on to the call's own stand-ins.

/** Where serve says that it is, under the folder that it runs in. */
export const SERVE_NOTICE = join('.audiosim', 'serve.json');
const ANSWER_MS = 5000;

const port = z.int().min(1).max(65_535);
/** `desk` is the lease port, and `pass` the secret that it asks for. */
const serveNotice = z.object({ port, desk: port, pass: z.string() });
export const leaseRequest = z.object({ port, pass: z.string() });
export type LeaseAnswer = 'granted' | 'busy';

export function readNotice(file: string): z.output<typeof serveNotice> | undefined {
  return attempt(() => serveNotice.parse(JSON.parse(readText(file, MEGABYTE))));
}

export async function borrowServe(standInPort: number, call: HostedCall, parts: readonly Part[]) {
  const absent = configError(
    `the agent must be given the stand-ins' addresses, and nothing here can do that. Do one of these:\n` +
      '  let audiosim start it, with agent: { command: … }\n' +
      '  run audiosim serve in this folder, and start the agent with the variables that it prints\n' +
      `  let it keep its own models, with transports: { ${call.transport}: { ${parts.map((part) => `${part}: own`).join(', ')} } }`,
  );
  const file = [process.cwd(), call.dir]
    .flatMap(foldersUpFrom)
    .map((dir) => join(dir, SERVE_NOTICE))
    .find(existsSync);
  const notice = file === undefined ? undefined : readNotice(file);
  if (!notice) throw absent;

  const socket = connect(notice.desk, '127.0.0.1').on('error', () => {});
  const closed = new Promise<void>((resolve) => socket.once('close', () => resolve()));
  let answer: string | undefined;
  const lines = createInterface({ input: socket }).on('error', () => {});
  const answered = new Promise((resolve) => lines.once('line', (line) => resolve((answer = line))));
  socket.write(`${JSON.stringify({ port: standInPort, pass: notice.pass })}\n`);
  await atMost(ANSWER_MS, Promise.race([answered, closed]));
  if (answer !== ('granted' satisfies LeaseAnswer)) {
    socket.destroy();
    if (answer !== ('busy' satisfies LeaseAnswer)) throw absent;
    throw configError(
      'audiosim serve is in use by another call, and serves one at a time: run with --workers 1',
    );
  }
  let isHeld = true;
  void closed.then(() => isHeld && call.fail(infraError('audiosim serve ended during the call')));
  return {
    port: notice.port,
    async giveBack(): Promise<void> {
      isHeld = false;
      socket.end();
      await atMost(ANSWER_MS, closed);
      socket.destroy();
    },
  };
}
