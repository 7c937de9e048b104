import { existsSync, readFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { proseOf } from './blocks.js';

const LINK = /\]\(([^)#\s]*)(?:#([^)\s]+))?\)/g;
const readProse = (page) => proseOf(readFileSync(page, 'utf8'));

/** Throws unless every link between files leads to a file and a heading. Other hosts are not asked. */
export function checkLinks(checkout, pages) {
  const links = pages.flatMap((page) =>
    [...readProse(page).matchAll(LINK)]
      .filter(({ 1: path }) => !/^\w+:/.test(path))
      .map(({ 0: link, 1: path, 2: anchor }) => ({
        shown: `${relative(checkout, page)}: ${link.slice(2, -1)}`,
        target: path === '' ? page : join(dirname(page), path),
        anchor,
      })),
  );
  const broken = links.filter(
    ({ target, anchor }) => !existsSync(target) || (anchor && !anchorsOf(target).includes(anchor)),
  );
  if (broken.length > 0) throw new Error(broken.map(({ shown }) => `${shown} leads nowhere`).join('\n'));
  return `${links.length} followed`;
}

/** As GitHub makes them. */
function anchorsOf(page) {
  return [...readProse(page).matchAll(/^#+ (.+)/gm)].map(({ 1: heading }) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\p{N} _-]/gu, '')
      .replaceAll(' ', '-'),
  );
}
