import { dirname, resolve } from 'node:path';
import { Document, isCollection, isPair, isScalar, visit } from 'yaml';
import { portablePath } from '../files/paths.ts';
import { secretsReplacer, withoutSecrets } from '../files/secrets.ts';
import { writeWhole } from '../files/write.ts';
import { mapFiles } from './file-keys.ts';
import type { Mapping } from './merge.ts';
import { withCommandsMoved } from './move-commands.ts';

const MAX_INLINE_LENGTH = 80;
const ALWAYS_BLOCK = new Set(['scenarios', 'turns', 'rules']);
const FIRST_KEYS = ['name', 'label'];
const LAST_KEYS = ['turns', 'expect', 'scenarios'];

/** The scenario with its paths, now relative to `fromDir`, made relative to the file that it will be saved as. */
export function movedTo(file: string, scenario: Mapping, fromDir: string): Mapping {
  const toDir = dirname(resolve(file));
  return mapFiles(withCommandsMoved(scenario, fromDir, toDir), (path) =>
    portablePath(toDir, resolve(fromDir, path)),
  );
}

/** Writes a suite or a scenario as YAML that reads as if a person had written it, or as JSON if so named. */
export function writeScenarioFile(file: string, content: Mapping, comments: readonly string[] = []): void {
  const scenarios = Array.isArray(content.scenarios) && {
    scenarios: (content.scenarios as Mapping[]).map(inOrder),
  };
  const ordered: unknown = JSON.parse(
    JSON.stringify(inOrder({ ...content, ...scenarios }), secretsReplacer()),
  );
  if (/\.json$/i.test(file)) return writeWhole(file, `${JSON.stringify(ordered, null, 2)}\n`);
  const document = new Document(ordered, { aliasDuplicateObjects: false });
  visit(document, (_role, node, ancestors) => {
    // Left bare, curly quotes could be read back as the quotes around a value.
    if (isScalar(node) && /[“”„‘]/.test(String(node.value))) node.type = 'QUOTE_DOUBLE';
    if (!isCollection(node) || ancestors.length < 2) return;
    const owner = String(ancestors.findLast(isPair)?.key);
    node.flow = !ALWAYS_BLOCK.has(owner) && JSON.stringify(node).length <= MAX_INLINE_LENGTH;
  });
  // A comment may quote a transcript, which must not be able to end the comment.
  const safe = comments.map((line) => ` ${withoutSecrets(line).replace(/[\p{Cc}\u2028\u2029]/gu, ' ')}`);
  document.commentBefore = safe.join('\n') || null;
  writeWhole(file, document.toString({ lineWidth: 0 }));
}

function inOrder(mapping: Mapping): Mapping {
  const rank = (key: string) =>
    FIRST_KEYS.includes(key) ? FIRST_KEYS.indexOf(key) - FIRST_KEYS.length : LAST_KEYS.indexOf(key) + 1;
  return Object.fromEntries(Object.entries(mapping).sort(([a], [b]) => rank(a) - rank(b)));
}
