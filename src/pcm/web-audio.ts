import { messageOf } from '../errors/errors.ts';

const INSTALL = 'install libasound (apt-get install libasound2, or dnf install alsa-lib), or ';

/** `refuse` words the failure. `installOr` is empty where installing is no fix, and else leads into another. */
export function loadWebAudio(refuse: (reason: string, installOr: string, cause: unknown) => Error) {
  return import('node-web-audio-api').catch((error: unknown) => {
    throw refuse(messageOf(error).split('\n')[0]!, process.platform === 'linux' ? INSTALL : '', error);
  });
}
