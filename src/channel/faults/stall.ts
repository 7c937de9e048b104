import type { Fault } from '../fault.ts';

/** Nothing arrives for a while, and then all of it at once. */
export const stall: Fault = ({ stall: asked }, context) => {
  if (!asked?.duration) return undefined;
  const { at: first, every, duration } = asked;
  context.trace.note({ note: 'line_stalls', direction: context.direction, first, every, duration });
  return {
    apply(parcel) {
      const sinceFirst = parcel.due - context.opened() - asked.at;
      const into = asked.every ? sinceFirst % asked.every : sinceFirst;
      if (into > 0 && into < asked.duration) parcel.due += asked.duration - into;
    },
  };
};
