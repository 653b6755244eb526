# The ripple of octopod_walk at 520 units a second: leaning in, bouncing, with the tentacles swept back.
duration: 0.44
loop: true
travel: 229
tracks:
  mantle.y:
  - {time: 0, value: 0, ease: ease-out}
  - {time: 0.11, value: -20, ease: ease-in}
  - {time: 0.22, value: 0, ease: ease-out}
  - {time: 0.33, value: -20, ease: ease-in}
  - {time: 0.44, value: 0}
  mantle.rotation:
  - {time: 0, value: 13, ease: ease-out}
  - {time: 0.11, value: 11, ease: ease-in-out}
  - {time: 0.33, value: 15, ease: ease-in}
  - {time: 0.44, value: 13}
  mantle.scale_y:
  - {time: 0, value: 0.95, ease: ease-in-out}
  - {time: 0.11, value: 1.05, ease: ease-in-out}
  - {time: 0.22, value: 0.95, ease: ease-in-out}
  - {time: 0.33, value: 1.05, ease: ease-in-out}
  - {time: 0.44, value: 0.95}
  mantle.scale_x:
  - {time: 0, value: 1.04, ease: ease-in-out}
  - {time: 0.11, value: 0.96, ease: ease-in-out}
  - {time: 0.22, value: 1.04, ease: ease-in-out}
  - {time: 0.33, value: 0.96, ease: ease-in-out}
  - {time: 0.44, value: 1.04}
  # The left limbs are mirrored, so on both sides a positive angle is outward.
  right_back_leg.rotation:
  - {time: 0, value: 13, ease: ease-in-out}
  - {time: 0.22, value: -14, ease: ease-in-out}
  - {time: 0.44, value: 13}
  right_back_leg.bend.middle:
  - {time: 0, value: 4, ease: ease-out}
  - {time: 0.11, value: 32, ease: ease-in-out}
  - {time: 0.33, value: -24, ease: ease-in}
  - {time: 0.44, value: 4}
  right_hind_leg.rotation:
  - {time: 0, value: 6, ease: ease-out}
  - {time: 0.11, value: 28, ease: ease-in-out}
  - {time: 0.33, value: -16, ease: ease-in}
  - {time: 0.44, value: 6}
  right_hind_leg.bend.middle:
  - {time: 0, value: -24, ease: ease-in-out}
  - {time: 0.22, value: 32, ease: ease-in-out}
  - {time: 0.44, value: -24}
  right_leg.rotation:
  - {time: 0, value: -16, ease: ease-in-out}
  - {time: 0.22, value: 28, ease: ease-in-out}
  - {time: 0.44, value: -16}
  right_leg.bend.middle:
  - {time: 0, value: 4, ease: ease-out}
  - {time: 0.11, value: -24, ease: ease-in-out}
  - {time: 0.33, value: 32, ease: ease-in}
  - {time: 0.44, value: 4}
  left_leg.rotation:
  - {time: 0, value: -6, ease: ease-out}
  - {time: 0.11, value: 16, ease: ease-in-out}
  - {time: 0.33, value: -28, ease: ease-in}
  - {time: 0.44, value: -6}
  left_leg.bend.middle:
  - {time: 0, value: -32, ease: ease-in-out}
  - {time: 0.22, value: 24, ease: ease-in-out}
  - {time: 0.44, value: -32}
  left_hind_leg.rotation:
  - {time: 0, value: -28, ease: ease-in-out}
  - {time: 0.22, value: 16, ease: ease-in-out}
  - {time: 0.44, value: -28}
  left_hind_leg.bend.middle:
  - {time: 0, value: -4, ease: ease-out}
  - {time: 0.11, value: -32, ease: ease-in-out}
  - {time: 0.33, value: 24, ease: ease-in}
  - {time: 0.44, value: -4}
  left_back_leg.rotation:
  - {time: 0, value: -7.5, ease: ease-out}
  - {time: 0.11, value: -21, ease: ease-in-out}
  - {time: 0.33, value: 6, ease: ease-in}
  - {time: 0.44, value: -7.5}
  left_back_leg.bend.middle:
  - {time: 0, value: 24, ease: ease-in-out}
  - {time: 0.22, value: -32, ease: ease-in-out}
  - {time: 0.44, value: 24}
  right_arm.rotation:
  - {time: 0, value: -20, ease: ease-in-out}
  - {time: 0.22, value: 2, ease: ease-in-out}
  - {time: 0.44, value: -20}
  right_arm.bend.curl:
  - {time: 0, value: -28, ease: ease-out}
  - {time: 0.11, value: -46, ease: ease-in-out}
  - {time: 0.33, value: -10, ease: ease-in}
  - {time: 0.44, value: -28}
  left_arm.rotation:
  - {time: 0, value: 12, ease: ease-in-out}
  - {time: 0.22, value: -8, ease: ease-in-out}
  - {time: 0.44, value: 12}
  left_arm.bend.curl:
  - {time: 0, value: -2, ease: ease-out}
  - {time: 0.11, value: 10, ease: ease-in-out}
  - {time: 0.33, value: -14, ease: ease-in}
  - {time: 0.44, value: -2}
events: [{time: 0, name: step}, {time: 0.22, name: step}]
