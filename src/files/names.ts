import { createHash } from 'node:crypto';

const MAX_SLUG_LENGTH = 80;

/** A name that any file system takes. The hash keeps apart ids that differ only in case or punctuation. */
export function fileNameFor(id: string): string {
  const words = id
    .normalize('NFKD')
    .replace(/\p{M}/gu, '')
    .toLowerCase()
    .match(/[a-z0-9]+/g) ?? ['case'];
  const hash = createHash('sha256').update(id).digest('hex').slice(0, 8);
  return `${words.join('-').slice(0, MAX_SLUG_LENGTH).replace(/-$/, '')}-${hash}`;
}
