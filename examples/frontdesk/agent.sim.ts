import { livekitAgent } from 'audiosim/livekit';
import { z } from 'zod';
import type { Calendar } from './src/calendar.ts';
import { createSession, FrontDesk } from './src/front-desk.ts';

const world = z.object({ available_slots: z.array(z.string()) });

/** Keeps each slot as the scenario wrote it, so that `expect.state` can name it the same way. */
class FakeCalendar implements Calendar {
  readonly bookings: { slot: string; email: string }[] = [];
  free: string[];

  constructor(slots: string[]) {
    this.free = slots;
  }

  async freeSlots(): Promise<Date[]> {
    return this.free.map((slot) => new Date(slot));
  }

  async book(start: Date, email: string): Promise<boolean> {
    const slot = this.free.find((free) => Date.parse(free) === start.getTime());
    if (!slot) return false;
    this.free = this.free.filter((free) => free !== slot);
    this.bookings.push({ slot, email });
    return true;
  }

  async changeEmail(start: Date, email: string): Promise<void> {
    this.bookings.find(({ slot }) => Date.parse(slot) === start.getTime())!.email = email;
  }
}

export default livekitAgent(({ stt, tts, llm, vad, userdata, timezone }) => {
  const calendar = new FakeCalendar(world.parse(userdata).available_slots);
  return {
    session: createSession({ stt, tts, llm, vad }),
    agent: new FrontDesk(calendar, timezone),
    state: () => ({
      booking: calendar.bookings.at(-1) ?? null,
      bookings: calendar.bookings.length,
      free_slots: calendar.free.length,
    }),
  };
});
