import { expect, test, vi } from 'vitest';
import { needsPython } from '../support/python.ts';
import { pipecatProject, TICKETS } from './rig.ts';

needsPython();
vi.setConfig({ testTimeout: 90_000 });

const processor = (code: string) => `class Extra(FrameProcessor):
    async def process_frame(self, frame, direction):
        await super().process_frame(frame, direction)
        if isinstance(frame, TranscriptionFrame):
            ${code}
        await self.push_frame(frame, direction)`;

test("the trace holds Pipecat's own frames and the bot's, each once", async () => {
  const top = `class NoteFrame(DataFrame): pass\n${processor('await self.push_frame(NoteFrame())')}`;
  const { frames } = await pipecatProject({ top, before: 'extra = [Extra()]' }).play(TICKETS);
  const once = [
    'StartFrame',
    'VADUserStartedSpeakingFrame',
    'UserStartedSpeakingFrame',
    'InterruptionFrame',
    'NoteFrame',
    'TranscriptionFrame',
    'UserStoppedSpeakingFrame',
    'FunctionCallInProgressFrame',
    'FunctionCallResultFrame',
    'LLMTextFrame',
    'BotStartedSpeakingFrame',
    'BotStoppedSpeakingFrame',
    'EndFrame',
  ];
  const types = frames.map((frame) => frame.frame_type).filter((type) => once.includes(type));
  expect(types.toSorted()).toEqual(once.toSorted());
});

test('an exception in a processor or an event handler ends the call, where Pipecat would only log it', async () => {
  const inProcessor = await pipecatProject({ top: processor('1 / 0'), before: 'extra = [Extra()]' }).play(
    TICKETS,
  );
  expect(inProcessor.error?.message).toBe(
    'the agent crashed at agent_sim.py:15: ZeroDivisionError: division by zero',
  );
  const inHandler = await pipecatProject({
    before: 'line.add_event_handler("on_client_connected", lambda *_: [][0])',
  }).play(TICKETS);
  expect(inHandler.error?.message).toContain('IndexError');
});

test('a bot that ends its pipeline hangs up after its last word', async () => {
  const top = `async def reserve(params, count: int):
    "Reserves tickets."
    await params.pipeline_worker.queue_frames([TTSSpeakFrame("We are sold out, goodbye."), EndFrame()])`;
  const call = await pipecatProject({ top }).play(TICKETS);
  expect([call.error, call.ended_by, call.turns[0]!.reply_played]).toEqual([
    null,
    'agent',
    'We are sold out, goodbye.',
  ]);
});

test('a pipeline that takes 8 kHz audio hears the caller', async () => {
  const call = await pipecatProject({ before: 'params.audio_in_sample_rate = 8000' }).play(TICKETS);
  expect([call.error, call.failed]).toEqual([null, []]);
});

test("a module may drop loguru's first handler in every call", async () => {
  const { play } = pipecatProject({ top: 'from loguru import logger\nlogger.remove(0)' });
  expect([(await play(TICKETS)).error, (await play(TICKETS)).error]).toEqual([null, null]);
});

test('what Pipecat cannot honour is refused by name', async () => {
  const { play } = pipecatProject();
  expect((await play({ ...TICKETS, interruption: { false_timeout: '1s' } })).error?.message).toContain(
    'interruption.false_timeout',
  );
  const own = {
    top: 'from pipecat.services.openai.llm import OpenAILLMService',
    before: 'llm = OpenAILLMService(api_key="none", base_url="http://127.0.0.1:9")',
  };
  expect((await pipecatProject(own).play(TICKETS)).error?.message).toContain(
    'its own LLM (OpenAILLMService)',
  );
});

test("a processor at the end of the pipeline and an observer get all of the caller's audio", async () => {
  const top = `from pipecat.observers.base_observer import BaseObserver
seen = []
class Last(FrameProcessor):
    async def process_frame(self, frame, direction):
        await super().process_frame(frame, direction)
        seen.append(frame)
        await self.push_frame(frame, direction)
class Watcher(BaseObserver):
    async def on_push_frame(self, data):
        if isinstance(data.destination, LLMAssistantAggregator):
            seen.append(data.frame)`;
  const setup = 'state=lambda: sum(isinstance(frame, InputAudioRawFrame) for frame in seen)';
  for (const before of ['last = [Last()]', 'observers = [Watcher()]']) {
    const { state, frames } = await pipecatProject({ top, before, setup }).play(TICKETS);
    const sent = frames.filter(
      (frame) => frame.frame_type === 'AudioRawFrame' && frame.direction === 'inbound',
    );
    expect(state).toBe(sent.reduce((sum, frame) => sum + Number(frame.count), 0));
  }
});
