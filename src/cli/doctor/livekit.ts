import { AudiosimError } from '../../errors/errors.ts';
import { loadEnvFiles } from '../../files/env.ts';
import { loadCredentials } from '../../transports/livekit/credentials.ts';
import type { Diagnosis } from './diagnosis.ts';
import { problemFrom } from './scenarios.ts';

/** Does what a call does first and last: loads the native client, makes a room, and deletes it. */
export async function checkLiveKit({ isNeeded }: { isNeeded: boolean }): Promise<Diagnosis> {
  const name = 'livekit';
  try {
    if (!isNeeded && !loadEnvFiles(process.cwd()).LIVEKIT_URL)
      return {
        name,
        status: 'skipped',
        detail: 'LIVEKIT_URL is not set; needed only for --transport livekit',
      };
    const credentials = loadCredentials();
    const { borrowRtc } = await import('../../transports/livekit/rtc.ts');
    await (await borrowRtc(undefined)).giveBack();
    const { TemporaryRoom } = await import('../../transports/livekit/temporary-room.ts');
    const room = new TemporaryRoom(credentials);
    let left: string | undefined;
    try {
      await room.create();
    } finally {
      left = await room.delete();
    }
    if (left)
      return {
        name,
        status: 'warning',
        detail: left,
        fix: 'wait a minute: the server removes an empty room',
      };
    return { name, status: 'ok', detail: `made and deleted a room at ${credentials.url}` };
  } catch (error) {
    if (error instanceof AudiosimError) return problemFrom(name, error.class, error.message);
    throw error;
  }
}
