export const CLINIC = {
  first_speaker: 'caller',
  llm: {
    rules: [
      { when: 'visit', call: { name: 'list_slots' }, say: 'Monday or Tuesday?' },
      {
        when: 'the {n:ordinal} one',
        call: { name: 'book', args: { slot: '{results.list_slots | item n | word 1}' } },
        say: 'Booked.',
      },
      { asked: 'who the visit is for', say: 'Who is it for?' },
      { when: 'for {name}', call: { name: 'set_name', args: { name: '{name}' } } },
      { when: 'pay', in: 'Billing', call: { name: 'pay', args: { name: '{name}' } }, say: 'Paid.' },
      { when: 'pay', call: { name: 'to_billing' } },
      { asked: 'billing desk', say: 'Billing here.' },
      { side: 'summarise the call', say: 'A payment.' },
    ],
  },
  turns: ['I need a visit', 'The second one', 'It is for Maya', 'Can I pay', 'Let me pay'].map((say) => ({
    say,
  })),
};

export const CLINIC_TOOLS = [
  ['list_slots', {}],
  ['book', { slot: 's97' }],
  ['set_name', { name: 'Maya' }],
  ['to_billing', {}],
  ['pay', { name: 'Maya' }],
];

export const CLINIC_REPLIES = ['Monday or Tuesday?', 'Who is it for?', 'Booked.', 'Billing here.', 'Paid.'];
