import { whyEdited } from '../hearing/explain.ts';
import type { Measure } from './measure.ts';

export const carriedOver: Measure = {
  unit: 'count',
  needs: 'commits',
  // Lines that are compared together are counted once.
  applies: ({ hearing }) => hearing.mergedInto === undefined,
  value: ({ hearing }) => hearing.compared?.strays ?? 0,
  why: ({ hearing }) =>
    whyEdited(hearing.compared?.edits.filter(({ op, cause }) => op !== 'delete' && cause === 'late') ?? []),
};
