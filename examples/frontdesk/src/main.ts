import { fileURLToPath } from 'node:url';
import { cli, defineAgent, ServerOptions } from '@livekit/agents';
import { HttpCalendar } from './calendar.ts';
import { createSession, FrontDesk } from './front-desk.ts';

const { CALENDAR_URL = 'http://127.0.0.1:8080', OFFICE_TIMEZONE = 'America/New_York' } = process.env;

export default defineAgent({
  async entry(job) {
    const session = createSession({
      stt: 'deepgram/nova-3',
      llm: 'openai/gpt-4.1-mini',
      tts: 'cartesia/sonic-3',
    });
    await session.start({
      room: job.room,
      agent: new FrontDesk(new HttpCalendar(CALENDAR_URL), OFFICE_TIMEZONE),
    });
  },
});

cli.runApp(new ServerOptions({ agent: fileURLToPath(import.meta.url), agentName: 'frontdesk' }));
