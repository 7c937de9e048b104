import type { HostedCall } from '../contracts/agent.ts';
import { configError } from '../errors/errors.ts';
import { keptParts } from '../scenario/parts.ts';
import { HOSTS, isUnder } from '../vendors/hosts.ts';
import { embeddingsFor, moderationsFor } from '../vendors/openai/lookups.ts';

const ALLOWS_INDEX = 'AUDIOSIM_SIMULATE_INDEX';

/** OpenAI's embeddings and moderations, which an entry's own code asks for. An entry that keeps a model reaches the real ones. */
export function isLookup({ plan }: HostedCall, method: string, url: string): boolean {
  const { hostname, pathname } = new URL(url);
  const isServed = isUnder(hostname, HOSTS.openai) && /^\/v1\/(embeddings|moderations)$/.test(pathname);
  return isServed && method === 'POST' && keptParts(plan).length === 0;
}

/** The body of the answer. It takes no time, so a client that blocks can wait for it. */
export function answerLookup({ trace }: HostedCall, url: string, body: Buffer): object {
  if (new URL(url).pathname.endsWith('moderations')) {
    trace.note({ note: 'replaced', what: "OpenAI's moderation", by: 'one that flags nothing' });
    return moderationsFor(body);
  }
  const hasBegun = trace.entries.some((entry) => entry.kind === 'note' && entry.note.note === 'call_started');
  if (!hasBegun && !process.env[ALLOWS_INDEX]) {
    throw configError(
      'the agent asks OpenAI for embeddings before the call, as when it builds an index, and might store simulated ones for good. ' +
        `Build the index first, or set ${ALLOWS_INDEX}=1 where nothing that it stores is kept`,
    );
  }
  trace.note({ note: 'replaced', what: "OpenAI's embeddings", by: 'vectors of the words, with no meaning' });
  return embeddingsFor(body);
}
