export interface Calendar {
  /** The start of each free slot. */
  freeSlots(): Promise<Date[]>;
  /** Resolves to false when the slot is no longer free. */
  book(start: Date, email: string): Promise<boolean>;
  changeEmail(start: Date, email: string): Promise<void>;
}

/** The practice's booking service. */
export class HttpCalendar implements Calendar {
  readonly #baseUrl: string;

  constructor(baseUrl: string) {
    this.#baseUrl = baseUrl;
  }

  async freeSlots(): Promise<Date[]> {
    const response = await fetch(`${this.#baseUrl}/slots`);
    if (!response.ok) throw new Error(`the calendar answered ${response.status}`);
    return ((await response.json()) as string[]).map((start) => new Date(start));
  }

  async book(start: Date, email: string): Promise<boolean> {
    const response = await fetch(`${this.#baseUrl}/bookings`, {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body: JSON.stringify({ start, email }),
    });
    if (!response.ok && response.status !== 409) throw new Error(`the calendar answered ${response.status}`);
    return response.ok;
  }

  async changeEmail(start: Date, email: string): Promise<void> {
    const response = await fetch(`${this.#baseUrl}/bookings`, {
      method: 'PATCH',
      headers: { 'content-type': 'application/json' },
      body: JSON.stringify({ start, email }),
    });
    if (!response.ok) throw new Error(`the calendar answered ${response.status}`);
  }
}
