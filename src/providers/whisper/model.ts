import { existsSync, statSync } from 'node:fs';
import { isAbsolute, join, resolve } from 'node:path';

/** A model is in a folder of the user's, or on the hub. */
export type ModelSource = { readonly folder: string } | { readonly hubId: string };

const HUB_ID = /^\w[\w.-]*\/\w[\w.-]*$/;
const SETTINGS = [
  'config.json',
  'generation_config.json',
  'preprocessor_config.json',
  'tokenizer.json',
  'tokenizer_config.json',
];
const WEIGHTS = {
  q8: ['onnx/encoder_model_quantized.onnx', 'onnx/decoder_model_merged_quantized.onnx'],
  fp32: ['onnx/encoder_model.onnx', 'onnx/decoder_model_merged.onnx'],
};

/** `en` for `en-GB`. */
export function baseLanguage(language: string): string {
  return language.toLowerCase().split(/[-_]/)[0]!;
}

/** Reads `stt.model`. Returns what is wrong as a string. */
export function modelSource(written: string, dir: string, language: string): ModelSource | string {
  if (written.toLowerCase() === 'whisper') {
    return { hubId: baseLanguage(language) === 'en' ? 'Xenova/whisper-tiny.en' : 'Xenova/whisper-tiny' };
  }
  const folder = resolve(dir, written);
  if (existsSync(folder)) {
    if (!statSync(folder).isDirectory()) return `names the file ${written}: name the model's folder`;
    const [missing] = missingFiles(folder, precisionOf(folder));
    return missing
      ? `names ${written}, which lacks ${missing}: use a Whisper model exported to ONNX`
      : { folder };
  }
  if (HUB_ID.test(written)) return { hubId: written };
  return written.startsWith('.') || isAbsolute(written)
    ? `names ${written}, but there is no such folder: check the path`
    : `must be whisper, a hub id such as Xenova/whisper-base.en, or a folder (got ${written})`;
}

export function precisionOf(folder: string): keyof typeof WEIGHTS {
  const has = (files: string[]) => files.every((file) => existsSync(join(folder, file)));
  return !has(WEIGHTS.q8) && has(WEIGHTS.fp32) ? 'fp32' : 'q8';
}

export function missingFiles(folder: string, precision: keyof typeof WEIGHTS = 'q8'): string[] {
  return [...SETTINGS, ...WEIGHTS[precision]].filter((file) => !existsSync(join(folder, file)));
}
