/** Who has to act: the scenario's author, whoever runs the machines, or the agent's author. */
export type ErrorClass = 'config' | 'infra' | 'agent';

/** A failure whose message names the place and the fix. It is shown without a stack trace. */
export class AudiosimError extends Error {
  override readonly name = 'AudiosimError';
  readonly class: ErrorClass;

  constructor(errorClass: ErrorClass, message: string, options?: ErrorOptions) {
    super(message, options);
    this.class = errorClass;
  }
}

/** A wrong command, scenario, input file or setting: exit status 2. */
export function configError(message: string): AudiosimError {
  return new AudiosimError('config', message);
}

/** The call could not be made: exit status 3. */
export function infraError(message: string, cause?: unknown): AudiosimError {
  return new AudiosimError('infra', message, { cause });
}

/** The agent under test crashed or hung: exit status 3. */
export function agentError(message: string, cause?: unknown): AudiosimError {
  return new AudiosimError('agent', message, { cause });
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** For work whose failure, whatever its cause, means only that there is nothing. */
export function attempt<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}

/** The same where only a refusal of ours means that. Any other error is a fault, and is thrown. */
export function unlessRefused<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch (error) {
    if (error instanceof AudiosimError) return undefined;
    throw error;
  }
}
