format: 1
parameters: {calm: true}
triggers: [poke]
states: {idle: idle, still: null}
transitions:
- {from: idle, to: still, when: calm, after: 0.02, fade: 1}
