/** Ends a worker and whatever its agent started. A worker leads its own process group, except on Windows. */
export function killWorker(pid: number): void {
  try {
    process.kill(process.platform === 'win32' ? pid : -pid, 'SIGKILL');
  } catch {
    // They have all ended already.
  }
}
