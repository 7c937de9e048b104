// Lengths are in blocks of 10 ms. Energies are mean squares of 16-bit samples.
export const HISTORY_BLOCKS = 200;
const SHORT_STEADY_BLOCKS = 20;
const LONG_STEADY_BLOCKS = 100;
const PITCH_PROBE_BLOCKS = 40;
const CLOSING_BLOCKS = 8;
const FAINT_TAIL_BLOCKS = 15;
const FALL_BLOCKS = 10;
/** Packet loss leaves shorter runs of zeros than this. A longer one means that the noise has gone. */
const FORGET_BLOCKS = 15;
/** A line that is noisy from the start shows it by now, whatever its delay. */
const OPENING_BLOCKS = 30;

const ratio = (db: number) => 10 ** (db / 10);
/** −70 dBFS. */
const QUIETEST_SPEECH = 32_768 ** 2 * ratio(-70);
const PEAK_DECAY = ratio(-0.1);
/** On a silent line the faint end of a word counts. In a room, what is this faint is breath and echo. */
const RANGE_ON_SILENCE = ratio(-48);
const RANGE_IN_NOISE = ratio(-28);
const WELL_UNDER_PEAK = ratio(-6);
const FAR_UNDER_PEAK = ratio(-18);
/** Rumble swings this much from block to block, and speech more. */
const MOST_SPREAD = 0.36;
/** No voice holds its level this closely for a second. */
const HUM_SPREAD = 0.08;

interface Steady {
  readonly mean: number;
  /** The mean deviation, as a share of the mean. */
  readonly spread: number;
}

/** Follows the level of the background, and says how loud a block must be to count as speech. */
export class NoiseFloor {
  /** A ring of the latest blocks that were not digital silence. */
  readonly #energies = new Float64Array(HISTORY_BLOCKS);
  #count = 0;
  #floor = 0;
  #spread = 0;
  #forgotten = 0;
  #peak = 0;
  #zeroBlocks = 0;
  #opening = true;
  readonly #hasPitch: () => boolean;
  /** The count at which a pitch was last found. */
  #pitchAt = -Infinity;

  /** `hasPitch` judges the latest audio. It is costly, and is asked seldom. */
  constructor(hasPitch: () => boolean) {
    this.#hasPitch = hasPitch;
  }

  get threshold(): number {
    const margin = Math.min(Math.max(1 + 9 * this.#spread, 2), 6);
    const range = this.#floor > 0 ? RANGE_IN_NOISE : RANGE_ON_SILENCE;
    return Math.max(QUIETEST_SPEECH, this.#floor * margin, this.#peak * range);
  }

  /** No noise has been found. */
  get isSilent(): boolean {
    return this.#floor === 0;
  }

  /** The stream opened on a level sound, and it is too soon to tell a hiss from an "s". */
  get undecided(): boolean {
    return this.#opening && this.#count > 0;
  }

  /** The energy of the block that came `age` blocks before the latest, digital silence aside. */
  energyAt(age: number): number {
    return this.#energies[(this.#count - 1 - age) % HISTORY_BLOCKS]!;
  }

  /** How many blocks `energyAt` can give. */
  get known(): number {
    return Math.min(this.#count, HISTORY_BLOCKS);
  }

  /** Returns true as `add` does. */
  digitalSilence(): boolean {
    this.#peak *= PEAK_DECAY;
    this.#zeroBlocks++;
    if (this.#count > 0 || this.#zeroBlocks > OPENING_BLOCKS) this.#opening = false;
    if (this.#zeroBlocks === 1) return this.#raise(this.#closingNoise());
    if (this.#zeroBlocks !== FORGET_BLOCKS) return false;
    // A long-standing floor is likely to come back, as after a mute.
    if (this.#count >= LONG_STEADY_BLOCKS) this.#forgotten = this.#floor;
    this.#floor = this.#count = 0;
    this.#pitchAt = -Infinity;
    return false;
  }

  /** Returns true when the floor has jumped up, so that the latest blocks were judged wrongly. */
  add(energy: number): boolean {
    this.#zeroBlocks = 0;
    this.#energies[this.#count++ % HISTORY_BLOCKS] = energy;
    this.#peak = Math.max(energy, this.#peak * PEAK_DECAY);
    if (this.#count <= 2 && energy > this.#forgotten / 2 && energy < this.#forgotten * 2) {
      this.#floor = this.#forgotten;
      return true;
    }
    if (this.#floor > 0 && energy <= this.threshold) {
      this.#follow(energy);
      return false;
    }
    return this.#raise(this.#opening ? this.#openingNoise() : (this.#pauseNoise() ?? this.#lastingNoise()));
  }

  #raise(found: Steady | undefined): boolean {
    if (!found || found.mean <= this.#floor) return false;
    this.#floor = found.mean;
    this.#spread = found.spread;
    return true;
  }

  #follow(energy: number): void {
    const share = Math.min(Math.max(energy / this.#floor, 0.5), 1.5);
    this.#floor *= 1 + (share - 1) * 0.02;
    this.#spread += (Math.abs(share - 1) - this.#spread) * 0.01;
    if (share > 0.5 || this.known < FALL_BLOCKS) return;
    let loudest = 0;
    for (let age = 0; age < FALL_BLOCKS; age++) loudest = Math.max(loudest, this.energyAt(age));
    if (loudest < this.#floor / 2) this.#floor = loudest;
  }

  #openingNoise(): Steady | undefined {
    // The first block may be only partly filled.
    if (this.#count < 3) return undefined;
    const steady = this.#steady(this.#count - 1);
    const noise = this.#count % 4 === 0 && steady && this.#heardPitch(0) ? undefined : steady;
    this.#opening = noise !== undefined && this.#count < SHORT_STEADY_BLOCKS;
    return this.#opening ? undefined : noise;
  }

  #pauseNoise(): Steady | undefined {
    const steady = this.#steady(SHORT_STEADY_BLOCKS);
    if (!steady || steady.mean > this.#peak * WELL_UNDER_PEAK) return undefined;
    return this.#isQuietest(steady) && !this.#heardPitch(SHORT_STEADY_BLOCKS) ? steady : undefined;
  }

  /** A recording ends on its room, where a synthetic voice fades out. */
  #closingNoise(): Steady | undefined {
    if (this.known < LONG_STEADY_BLOCKS / 2) return undefined;
    const loudest = Math.max(...this.#energies.subarray(0, this.known));
    let [faint, sum] = [0, 0];
    while (faint < this.known && this.energyAt(faint) < loudest * RANGE_IN_NOISE)
      sum += this.energyAt(faint++);
    if (faint >= FAINT_TAIL_BLOCKS) return { mean: sum / faint, spread: MOST_SPREAD };
    const steady = this.#steady(CLOSING_BLOCKS, 10, 1);
    return steady && steady.mean < this.#peak * FAR_UNDER_PEAK && this.#isQuietest(steady)
      ? steady
      : undefined;
  }

  /** A held "s" is steady too, but it is not the quietest thing around. */
  #isQuietest(steady: Steady): boolean {
    let quieter = 0;
    for (let age = 0; age < this.known; age++) if (this.energyAt(age) < steady.mean / 4) quieter++;
    return quieter <= 2 + this.known / 50;
  }

  #lastingNoise(): Steady | undefined {
    // A second of vowels can be steady and end in an "s", so a pitch is looked for all along.
    if (this.#count % PITCH_PROBE_BLOCKS === 0) this.#heardPitch(0);
    const steady = this.#count % 5 === 0 ? this.#steady(LONG_STEADY_BLOCKS, 25) : undefined;
    if (!steady) return undefined;
    return steady.spread < HUM_SPREAD || !this.#heardPitch(LONG_STEADY_BLOCKS) ? steady : undefined;
  }

  #heardPitch(withinBlocks: number): boolean {
    if (this.#count - this.#pitchAt < withinBlocks) return true;
    if (!this.#hasPitch()) return false;
    this.#pitchAt = this.#count;
    return true;
  }

  /** The level of the latest blocks, if the loudest is at most `range` times the quietest. */
  #steady(blocks: number, range = 10, skip = 0): Steady | undefined {
    if (skip + blocks > this.known) return undefined;
    let [sum, least, most] = [0, Infinity, 0];
    for (let age = 0; age < blocks; age++) {
      const energy = this.energyAt(skip + age);
      sum += energy;
      least = Math.min(least, energy);
      most = Math.max(most, energy);
      if (most > least * range) return undefined;
    }
    const mean = sum / blocks;
    let deviation = 0;
    for (let age = 0; age < blocks; age++) deviation += Math.abs(this.energyAt(skip + age) - mean);
    const spread = deviation / sum;
    return spread < MOST_SPREAD ? { mean, spread } : undefined;
  }
}
