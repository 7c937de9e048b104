import { type AudiosimError, configError } from '../../errors/errors.ts';
import { PACKAGE_ROOT, VERSION } from '../../files/package.ts';

/** The two sides talk by a private protocol, which only the same release can follow. */
export function versionMismatch(ofPython: string | undefined): AudiosimError | undefined {
  if (ofPython === VERSION) return undefined;
  return configError(
    `audiosim's Python package is ${ofPython ?? 'older'}, and its Node package in ${PACKAGE_ROOT} is ${VERSION}: ` +
      'install the same version of both',
  );
}
