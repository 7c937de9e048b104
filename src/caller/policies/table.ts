import type { PolicyKind } from '../policy.ts';
import { followScript } from './script.ts';

/** The first that takes a call wins, and the last takes any. */
export const POLICIES: readonly PolicyKind[] = [followScript];
