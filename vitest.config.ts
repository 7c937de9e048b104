import { defineConfig } from 'vitest/config';

/** These mock a module, fake the timers, or keep a child process or a native library for the whole file. */
const NEED_THEIR_OWN_PROCESS = [
  'test/{api,python,room,whisper,wire}/**/*.test.ts',
  'test/channel/colour.test.ts',
  'test/pcm/compressed-files.test.ts',
  'test/tts-fake/{cache,command}.test.ts',
];

export default defineConfig({
  test: {
    testTimeout: 120_000,
    hookTimeout: 120_000,
    maxWorkers: 2,
    unstubEnvs: true,
    projects: [
      // Importing the source anew for each file would take longer than the tests.
      {
        extends: true,
        test: {
          name: 'shared',
          include: ['test/**/*.test.ts'],
          exclude: NEED_THEIR_OWN_PROCESS,
          isolate: false,
        },
      },
      { extends: true, test: { name: 'isolated', include: NEED_THEIR_OWN_PROCESS } },
    ],
  },
});
