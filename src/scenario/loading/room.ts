import { configError } from '../../errors/errors.ts';
import { MEGABYTE } from '../../files/read.ts';

const MAX_CASES = 50_000;
const MAX_EXPANDED_MB = 100;

/** What a value costs beside its text. */
export const BYTES_PER_VALUE = 16;

export function bytesOf(data: object): number {
  let values = 0;
  const json = JSON.stringify(data, (_key, value: unknown) => {
    values++;
    return value;
  });
  return json.length + values * BYTES_PER_VALUE;
}

/** What a run can still take. A suite's settings and a matrix multiply, so a small file can ask for a great deal. */
export class Room {
  #cases = 0;
  #bytes = 0;

  take(cases: number, bytesEach: number, place: string): void {
    const refuse = (limit: string) =>
      configError(
        `${place}  takes the run past the limit of ${limit}: list fewer values, or run fewer files at once`,
      );
    this.#cases += cases;
    this.#bytes += cases * bytesEach;
    if (this.#cases > MAX_CASES) throw refuse(`${MAX_CASES} cases`);
    if (this.#bytes > MAX_EXPANDED_MB * MEGABYTE)
      throw refuse(`${MAX_EXPANDED_MB} MB of scenarios, once each case is written out`);
  }
}
