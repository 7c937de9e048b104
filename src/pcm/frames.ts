/** Inside the pipeline all audio is 16-bit mono at this rate. */
export const RATE_HZ = 16_000;

/** 20 ms. */
export const FRAME_SAMPLES = 320;
