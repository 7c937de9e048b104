// For the code that runs inside a child process.

/** Returns the way to answer the parent. `sent` is called even if the parent has gone. */
export function takeParentChannel<From>(): (message: From, sent?: () => void) => void {
  const send = process.send!.bind(process);
  // A library that finds this takes it for its own channel.
  delete process.send;
  return (message, sent = () => {}) =>
    process.connected ? send(message, undefined, undefined, sent) : sent();
}

/** Ends this process at once, from any thread, and with it the group that it leads, if any. */
export function killSelf(): void {
  try {
    process.kill(-process.pid, 'SIGKILL');
  } catch {
    process.kill(process.pid, 'SIGKILL');
  }
}
