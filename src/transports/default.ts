/** Apart from the table, so that `--help` loads no transport. */
export const DEFAULT_TRANSPORT = 'loopback';
