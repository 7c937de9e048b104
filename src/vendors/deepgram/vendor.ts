import { delimiter, join } from 'node:path';
import { PACKAGE_ROOT } from '../../files/package.ts';
import type { Vendor } from '../protocol.ts';
import { deepgramListen } from './listen.ts';

/** Holds the `sitecustomize` that points Python's Deepgram plugins, which read no variable, at ours. */
const PYTHON_SITE = join(PACKAGE_ROOT, 'python', 'audiosim', '_site');
const IN_NODE =
  "In Node, Deepgram's plugin needs " +
  'new deepgram.STT({ baseUrl: process.env.AUDIOSIM_DEEPGRAM_URL ?? "wss://api.deepgram.com" })';

export const deepgram: Vendor = {
  name: 'deepgram',
  plugins: { stt: { name: "Deepgram's", needs: IN_NODE } },
  prefix: '',
  routes: { '/listen': { part: 'stt', stream: deepgramListen } },
  redirect: { variable: 'AUDIOSIM_DEEPGRAM_URL', address: 'ws://HOST' },
  real: { address: 'https://api.deepgram.com/v1' },
  keys: () => ['DEEPGRAM_API_KEY'],
  variables(env) {
    const others = (env.PYTHONPATH?.split(delimiter) ?? []).filter((folder) => folder !== PYTHON_SITE);
    return { PYTHONPATH: [PYTHON_SITE, ...others].join(delimiter) };
  },
};
