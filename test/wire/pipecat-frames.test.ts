import { expect, test } from 'vitest';
import { audioFrame, messageFrame, readFrame } from '../../src/transports/pipecat/frames.ts';

// Worked out from Pipecat's frames.proto and Protocol Buffers' encoding guide.
const AUDIO = '12091a02010220807d2801';
const MESSAGE = '22040a027b7d';
const read = (hex: string) => readFrame(Buffer.from(hex, 'hex'));

test("frames are written as Pipecat's schema says", () => {
  expect(audioFrame(Uint8Array.of(1, 2), 16_000).toString('hex')).toBe(AUDIO);
  expect(messageFrame({}).toString('hex')).toBe(MESSAGE);
});

test('each kind of frame is told apart', () => {
  expect(read(AUDIO)).toEqual({ kind: 'audio', bytes: Buffer.of(1, 2), rateHz: 16_000, channels: 1 });
  expect(read(MESSAGE)).toEqual({ kind: 'message', json: '{}' });
  expect(read('2a020801')).toEqual({ kind: 'interruption' });
  expect(read('0a031a0161')).toEqual({ kind: 'other' });
});

test.each(['', '00000000', '0801', AUDIO.slice(0, -4), '52494646'])('the bytes "%s" are refused', (hex) => {
  expect(() => read(hex)).toThrow('ProtobufFrameSerializer');
});
