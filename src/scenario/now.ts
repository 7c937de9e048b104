import { attempt } from '../errors/errors.ts';

const ISO = /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d)(:\d\d(?:\.\d+)?)?\s*(Z|[+-]\d\d:?\d\d)?)?$/i;

/** Reads an ISO 8601 date and time. One with no offset is a local time in `timezone`. */
export function readNow(written: string, timezone: string): Date | undefined {
  const [, day, time = '00:00', seconds = ':00', offset] = ISO.exec(written.trim()) ?? [];
  if (!day) return undefined;
  const asUtc = new Date(`${day}T${time}${seconds}Z`);
  // Date rolls 30 February over into March.
  if (Number.isNaN(asUtc.getTime()) || !asUtc.toISOString().startsWith(day)) return undefined;
  if (offset) {
    const date = new Date(`${day}T${time}${seconds}${offset.toUpperCase()}`);
    return Number.isNaN(date.getTime()) ? undefined : date;
  }
  // Twice, because the first guess can lie on the other side of a change of the clocks.
  const guess = asUtc.getTime() - offsetMs(asUtc.getTime(), timezone);
  return new Date(asUtc.getTime() - offsetMs(guess, timezone));
}

export function isTimezone(name: string): boolean {
  return attempt(() => offsetMs(0, name)) !== undefined;
}

function offsetMs(atMs: number, timeZone: string): number {
  if (timeZone === 'UTC') return 0;
  const shown = new Intl.DateTimeFormat('en-US', { timeZone, timeZoneName: 'longOffset' }).format(atMs);
  const [, sign = '+', hours = 0, minutes = 0] = /GMT([+-])(\d\d):(\d\d)/.exec(shown) ?? [];
  return (sign === '-' ? -1 : 1) * (Number(hours) * 60 + Number(minutes)) * 60_000;
}
