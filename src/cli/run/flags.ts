import type { SelectionFlags } from '../flags.ts';
import type { ReportFlags } from '../report/flags.ts';

export interface RunFlags extends SelectionFlags, ReportFlags {
  readonly output?: string;
  readonly audio?: string;
  readonly frames?: string;
  readonly demo?: boolean;
  readonly clock?: 'wall';
  readonly record?: boolean;
  readonly repeat?: number;
  readonly workers?: number;
  readonly shard?: { readonly index: number; readonly count: number };
  readonly watch?: boolean;
}
