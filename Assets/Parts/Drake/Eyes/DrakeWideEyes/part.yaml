# x: close-set to wide-set. y: outer corners down to up.
# Neither axis changes the height of the opening, so the blink shuts at any morph.
slot: eyes
variant: drake_wide
joints:
- {name: pupils, position: [194, 172], default: drake_round}
layers:
- {group: lids, z: 0.5}
expressions:
  blink: blink.svg
tags: [drake]
license: CC0-1.0
