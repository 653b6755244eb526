# Every race's machine. A race gives its own clip for a name under `animations`.
parameters:
  speed: 0          # 0 still, 1 walk, 2 run
  sitting: false
  talking: false
  mood: 0           # 0 none, 1 happy, 2 sad, 3 angry, 4 surprised, 5 worried, 6 sleepy
triggers: [jump, wave]
layers:
- name: body
  states:
    idle: idle
    move: {blend: speed, clips: {walk: 1, run: 2}}
    jump: jump
    sit: sit
  transitions:
  - {from: [idle, move], to: jump, when: jump, fade: 0.1}
  - {from: [idle, move], to: sit, when: sitting, fade: 0.4}
  - {from: idle, to: move, when: speed > 0.1, fade: 0.2}
  - {from: move, to: idle, when: speed <= 0.1, fade: 0.25}
  - {from: jump, to: move, when: speed > 0.1 and not sitting, after: end, fade: 0.15}
  - {from: jump, to: idle, after: end, fade: 0.15}
  - {from: sit, to: idle, when: not sitting, fade: 0.4}

# No mask: each race's wave moves only what it needs.
- name: gesture
  states: {still: null, wave: wave}
  transitions:
  - {from: still, to: wave, when: wave, fade: 0.2}
  - {from: wave, to: still, after: end, fade: 0.25}

- name: mood
  states: {calm: null, happy: happy, sad: sad, angry: angry, surprised: surprised, worried: worried, sleepy: sleepy}
  transitions:
  - {from: any, to: calm, when: mood == 0, fade: 0.3}
  - {from: any, to: happy, when: mood == 1, fade: 0.2}
  - {from: any, to: sad, when: mood == 2, fade: 0.4}
  - {from: any, to: angry, when: mood == 3, fade: 0.15}
  - {from: any, to: surprised, when: mood == 4, fade: 0.08}
  - {from: any, to: worried, when: mood == 5, fade: 0.25}
  - {from: any, to: sleepy, when: mood == 6, fade: 0.6}

- name: speech
  states: {quiet: null, talk: talk}
  transitions:
  - {from: quiet, to: talk, when: talking, fade: 0.1}
  - {from: talk, to: quiet, when: not talking, fade: 0.15}

# It adds, so lids that a mood has lowered still blink.
- name: blink
  additive: true
  states: {blink: blink}
