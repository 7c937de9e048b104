/** The frameworks whose insides audiosim leans on, and the release of each that it is tested with. */
export const TESTED_VERSIONS: Readonly<Record<string, string>> = {
  '@livekit/agents': '1.9.0',
  'livekit-agents': '1.8.9',
  'pipecat-ai': '1.14.0',
};

/** One line about the packages that are at another release, if there are any. */
export function describeUntested(packages: Readonly<Record<string, string>>): string | undefined {
  const untested = Object.entries(TESTED_VERSIONS).flatMap(([name, tested]) =>
    (packages[name] ?? tested) === tested ? [] : [`${name} ${packages[name]} (tested: ${tested})`],
  );
  return untested.length > 0 ? `audiosim is not tested with ${untested.join(', ')}` : undefined;
}
