id: purchase_request
title: Purchase request
description: Asks procurement to buy goods or licences from a vendor.
keywords: [purchase, buy, order, procurement, purchase order, vendor]
examples:
  - Buy 3 desks from Acme for $900 in total
  - Raise a purchase request for software licences
  - Order equipment that is needed by 1 March 2027

modules:
  - id: request
    title: Request
    questions:
      - { id: item, prompt: What should be bought?, extract: { cues: [buy, order, purchase, for], quoted: true } }
      - {
          id: quantity,
          prompt: How many?,
          type: number,
          min: 1,
          default: 1,
          extract: { cues: [quantity, qty, units, buy, order] },
        }
      - {
          id: total,
          prompt: 'What is the total cost, in dollars?',
          type: number,
          min: 0,
          extract: { cues: [total, cost, dollars, USD] },
        }
      - { id: vendor, prompt: From which vendor?, required: false, extract: { cues: [from, vendor, supplier] } }
      - { id: needed_by, prompt: By when is it needed?, type: date, required: false }
      - {
          id: urgency,
          prompt: 'How urgent is it, from 1 to 5?',
          type: rating,
          default: 3,
          extract: { cues: [urgency, priority] },
        }
    steps: [{ id: record, tool: eval.record }]

  - id: competing_quotes
    title: Competing quotes
    optional: true
    steps: [{ id: record, tool: eval.record }]
