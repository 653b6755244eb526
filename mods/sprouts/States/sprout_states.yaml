# The game sets `speed` and fires the triggers.
parameters: { speed: 0 }
triggers: [jump, wave]
layers:
- name: body
  states: { idle: sprout_idle, walk: sprout_walk, jump: sprout_jump }
  transitions:   # the first that can be taken is
  - { from: any, to: jump, when: jump, fade: 0.08 }
  - { from: idle, to: walk, when: speed > 0.1, fade: 0.15 }
  - { from: walk, to: idle, when: speed <= 0.1, fade: 0.2 }
  - { from: jump, to: walk, when: speed > 0.1, after: end, fade: 0.1 }
  - { from: jump, to: idle, after: end, fade: 0.15 }
# A later layer replaces only the tracks that its clip has, so a sprout can wave as it walks.
- name: greeting
  states: { still: null, waving: sprout_wave }
  transitions:
  - { from: still, to: waving, when: wave, fade: 0.15 }
  - { from: waving, to: still, after: end, fade: 0.2 }
