import type { ErrorClass } from '../../errors/errors.ts';

export interface Diagnosis {
  readonly name: string;
  /** Only a `problem` would stop these scenarios from running. */
  readonly status: 'ok' | 'skipped' | 'warning' | 'problem';
  readonly detail: string;
  readonly fix?: string;
  /** Of a problem. */
  readonly class?: ErrorClass;
}
