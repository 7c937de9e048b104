import { messageOf } from '../../errors/errors.ts';
import { oneOrMany, text } from './values.ts';

const pattern = text.superRefine((source, context) => {
  try {
    new RegExp(source, 'i');
  } catch (error) {
    context.addIssue({ code: 'custom', message: `is not a valid pattern: ${messageOf(error)}` });
  }
});

const phrases = oneOrMany(text.min(1))
  .refine((list) => list.length > 0, 'is empty: fill it in or remove it')
  .optional();

export const matcherKeys = {
  contains: phrases,
  not_contains: phrases,
  any_of: phrases,
  matches: pattern.optional(),
};
