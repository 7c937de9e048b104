import type { RepeatOptions } from '../../suite/repeat.ts';
import type { SelectionFlags } from '../flags.ts';
import type { ReportFlags } from '../report/flags.ts';

export interface RunFlags
  extends SelectionFlags,
    ReportFlags,
    Pick<RepeatOptions, 'clock' | 'record' | 'repeat' | 'workers'> {
  readonly output?: string;
  readonly audio?: string;
  readonly frames?: string;
  readonly demo?: boolean;
  readonly shard?: { readonly index: number; readonly count: number };
  readonly watch?: boolean;
}
