import type { PolicyKind } from '../policy.ts';
import { improvise } from './improvise.ts';
import { knowFacts } from './know-facts.ts';
import { followScript } from './script.ts';

/** The first that takes a call wins, and the last takes any. */
export const POLICIES: readonly PolicyKind[] = [improvise, knowFacts, followScript];
