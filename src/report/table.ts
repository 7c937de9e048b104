import { runAsJson } from '../artifact/write-run.ts';
import type { Render } from './report.ts';

export interface Reporter {
  /**
   * Where it goes when no file is named: standard output, which it may share with other text for people
   * (`text`) or must have to itself (`alone`), or this file.
   */
  readonly unnamed: 'text' | 'alone' | { readonly file: string };
  readonly wantsAudio?: true;
  /** Another reporter, to be appended to the file that this variable names. */
  readonly appends?: { readonly reporter: string; readonly variable: string };
  load(): Promise<Render>;
}

export const REPORTERS: ReadonlyMap<string, Reporter> = new Map<string, Reporter>([
  ['terminal', { unnamed: 'text', load: async () => (await import('./text.ts')).renderText }],
  ['json', { unnamed: 'alone', load: async () => renderJson }],
  ['junit', { unnamed: 'alone', load: async () => (await import('./junit.ts')).renderJunit }],
  [
    'html',
    {
      unnamed: { file: 'audiosim-report.html' },
      wantsAudio: true,
      load: async () => (await import('./html/document.ts')).renderHtml,
    },
  ],
  [
    'github',
    {
      unnamed: 'text',
      appends: { reporter: 'markdown', variable: 'GITHUB_STEP_SUMMARY' },
      load: async () => (await import('./github.ts')).renderAnnotations,
    },
  ],
  ['markdown', { unnamed: 'alone', load: async () => (await import('./markdown.ts')).renderMarkdown }],
  [
    'agent-learning',
    { unnamed: 'alone', load: async () => (await import('./agent-learning.ts')).renderAgentLearning },
  ],
]);

const renderJson: Render = ({ run, comparison }) =>
  runAsJson({ ...run, findings: comparison?.findings.slice(), drift: comparison?.drift.slice() });
