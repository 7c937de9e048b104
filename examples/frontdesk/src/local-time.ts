export interface LocalTime {
  month: number;
  day: number;
  hour: number;
  minute: number;
  /** As it is said on the phone: Monday, June 15 at 10 AM. */
  spoken: string;
}

/** A moment on the office's wall clock, wherever the server is. */
export function localTime(moment: Date, timeZone: string): LocalTime {
  const read = (options: Intl.DateTimeFormatOptions) =>
    moment.toLocaleString('en-US', { ...options, timeZone });
  const hour = Number(read({ hour: 'numeric', hourCycle: 'h23' }));
  const minute = Number(read({ minute: 'numeric' }));
  const date = read({ weekday: 'long', month: 'long', day: 'numeric' });
  const time = `${hour % 12 || 12}${minute ? `:${String(minute).padStart(2, '0')}` : ''}`;
  return {
    month: Number(read({ month: 'numeric' })),
    day: Number(read({ day: 'numeric' })),
    hour,
    minute,
    spoken: `${date} at ${time} ${hour < 12 ? 'AM' : 'PM'}`,
  };
}
