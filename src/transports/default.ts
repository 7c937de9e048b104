/** Apart from the table, so that `--help` loads no transport. */
export const DEFAULT_TRANSPORT = 'loopback';

/** What to load scenarios with, given what the user named. */
export function chosenTransport(named: string | undefined) {
  return { transport: named ?? DEFAULT_TRANSPORT, isTransportAssumed: named === undefined };
}
