import { llm, voice } from '@livekit/agents';
import { z } from 'zod';
import type { Calendar } from './calendar.ts';
import { type LocalTime, localTime } from './local-time.ts';

const INSTRUCTIONS = `You book appointments over the phone. Keep each answer to a sentence or two.
Call get_current_time before you work out a date. Offer only times that list_available_slots returns.
When the caller picks one, call select_slot, which reads it back for you. Then ask for an email address
and call book_appointment, which reads that back too. Call it again if they correct the address.
The office is closed at the weekend.`;

/** To a VAD, noise hides the edges of words and makes a 400 ms breath look up to 300 ms longer. */
const MIN_DELAY_MS = 800;
/** People stop to think in the middle of an email address. */
const EMAIL_MIN_DELAY_MS = 1500;
const MOST_OFFERED = 3;

type Slot = LocalTime & { start: Date };
type Models = Pick<voice.AgentSessionOptions, 'stt' | 'llm' | 'tts' | 'vad'>;

/** The worker and the simulation both build their session here, so both have the same settings. */
export function createSession(models: Models): voice.AgentSession {
  const session = new voice.AgentSession({
    ...models,
    turnHandling: { turnDetection: 'vad', endpointing: { minDelay: MIN_DELAY_MS } },
  });
  // Callers also give their address unasked, and correct it.
  session.on(voice.AgentSessionEventTypes.UserInputTranscribed, ({ transcript }) => {
    if (/\be-?mail\b/i.test(transcript)) waitFor(session, EMAIL_MIN_DELAY_MS);
  });
  return session;
}

function waitFor(session: Pick<voice.AgentSession, 'updateOptions'>, minDelay: number): void {
  session.updateOptions({ turnHandling: { endpointing: { minDelay } } });
}

export class FrontDesk extends voice.Agent {
  constructor(calendar: Calendar, timeZone: string) {
    super({ instructions: INSTRUCTIONS, tools: bookingTools(calendar, timeZone) });
  }

  override async onEnter(): Promise<void> {
    this.session.say('Front desk, how can I help?');
  }
}

function bookingTools(calendar: Calendar, timeZone: string) {
  let selected: Slot | undefined;
  let booked: Slot | undefined;

  async function upcoming(): Promise<Slot[]> {
    const starts = (await calendar.freeSlots()).filter((start) => start.getTime() > Date.now());
    return starts.sort((a, b) => +a - +b).map((start) => ({ ...localTime(start, timeZone), start }));
  }

  return [
    llm.tool({
      name: 'get_current_time',
      description: "The office's date and time.",
      execute: async () => ({ now: localTime(new Date(), timeZone).spoken }),
    }),

    llm.tool({
      name: 'list_available_slots',
      description: 'The next free appointments.',
      execute: async () => {
        const slots = (await upcoming()).slice(0, MOST_OFFERED).map((slot) => slot.spoken);
        return { slots, summary: slots.length > 0 ? `I have ${slots.join(', or ')}` : 'We are fully booked' };
      },
    }),

    llm.tool({
      name: 'select_slot',
      description: 'Chooses a free appointment and reads it back to the caller.',
      parameters: z.object({
        month: z.number(),
        day: z.number(),
        hour: z.number().describe('From 0 to 23'),
        minute: z.number(),
      }),
      execute: async ({ month, day, hour, minute }, { ctx }) => {
        booked = undefined;
        selected = (await upcoming()).find(
          (slot) => slot.month === month && slot.day === day && slot.hour === hour && slot.minute === minute,
        );
        if (!selected) throw new llm.ToolError('That time is not available.');
        // In code rather than in the prompt: it is the caller's one chance to catch a misheard date.
        ctx.session.say(`That is ${selected.spoken}.`);
        waitFor(ctx.session, EMAIL_MIN_DELAY_MS);
        return { selected: selected.spoken };
      },
    }),

    llm.tool({
      name: 'book_appointment',
      description: 'Books the selected appointment, or corrects the address of the one just booked.',
      parameters: z.object({ email: z.string() }),
      execute: async ({ email }, { ctx }) => {
        const slot = selected ?? booked;
        if (!slot) throw new llm.ToolError('No time has been selected.');
        if (!z.email().safeParse(email).success) throw new llm.ToolError('That is not an email address.');
        const address = email.toLowerCase();
        selected = undefined;
        waitFor(ctx.session, MIN_DELAY_MS);
        if (booked) await calendar.changeEmail(slot.start, address);
        else if (!(await calendar.book(slot.start, address))) {
          throw new llm.ToolError('That time has just been taken.');
        }
        booked = slot;
        ctx.session.say(`I have your email as ${address}.`);
        return { booked: slot.spoken };
      },
    }),
  ];
}
