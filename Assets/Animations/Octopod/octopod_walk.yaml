# Rippling along at 219 units a second. It starts in the phase of octopod_run, so that the two blend.
duration: 0.64
loop: true
travel: 140
tracks:
  mantle.y:
  - {time: 0, value: 3, ease: ease-in-out}
  - {time: 0.16, value: -5, ease: ease-in-out}
  - {time: 0.32, value: 3, ease: ease-in-out}
  - {time: 0.48, value: -5, ease: ease-in-out}
  - {time: 0.64, value: 3}
  mantle.rotation:
  - {time: 0, value: 4, ease: ease-out}
  - {time: 0.16, value: 2, ease: ease-in-out}
  - {time: 0.48, value: 6, ease: ease-in}
  - {time: 0.64, value: 4}
  mantle.scale_y:
  - {time: 0, value: 0.97, ease: ease-in-out}
  - {time: 0.16, value: 1.03, ease: ease-in-out}
  - {time: 0.32, value: 0.97, ease: ease-in-out}
  - {time: 0.48, value: 1.03, ease: ease-in-out}
  - {time: 0.64, value: 0.97}
  mantle.scale_x:
  - {time: 0, value: 1.025, ease: ease-in-out}
  - {time: 0.16, value: 0.98, ease: ease-in-out}
  - {time: 0.32, value: 1.025, ease: ease-in-out}
  - {time: 0.48, value: 0.98, ease: ease-in-out}
  - {time: 0.64, value: 1.025}
  # Each tentacle swings a quarter of the loop after the one behind it, and bends a quarter later still.
  # The left limbs are mirrored, so on both sides a positive angle is outward.
  right_back_leg.rotation:
  - {time: 0, value: 4, ease: ease-in-out}
  - {time: 0.32, value: -12, ease: ease-in-out}
  - {time: 0.64, value: 4}
  right_back_leg.bend.middle:
  - {time: 0, value: 0, ease: ease-out}
  - {time: 0.16, value: 20, ease: ease-in-out}
  - {time: 0.48, value: -20, ease: ease-in}
  - {time: 0.64, value: 0}
  right_hind_leg.rotation:
  - {time: 0, value: 0, ease: ease-out}
  - {time: 0.16, value: 14, ease: ease-in-out}
  - {time: 0.48, value: -14, ease: ease-in}
  - {time: 0.64, value: 0}
  right_hind_leg.bend.middle:
  - {time: 0, value: -20, ease: ease-in-out}
  - {time: 0.32, value: 20, ease: ease-in-out}
  - {time: 0.64, value: -20}
  right_leg.rotation:
  - {time: 0, value: -14, ease: ease-in-out}
  - {time: 0.32, value: 14, ease: ease-in-out}
  - {time: 0.64, value: -14}
  right_leg.bend.middle:
  - {time: 0, value: 0, ease: ease-out}
  - {time: 0.16, value: -20, ease: ease-in-out}
  - {time: 0.48, value: 20, ease: ease-in}
  - {time: 0.64, value: 0}
  left_leg.rotation:
  - {time: 0, value: 0, ease: ease-out}
  - {time: 0.16, value: 14, ease: ease-in-out}
  - {time: 0.48, value: -14, ease: ease-in}
  - {time: 0.64, value: 0}
  left_leg.bend.middle:
  - {time: 0, value: -20, ease: ease-in-out}
  - {time: 0.32, value: 20, ease: ease-in-out}
  - {time: 0.64, value: -20}
  left_hind_leg.rotation:
  - {time: 0, value: -14, ease: ease-in-out}
  - {time: 0.32, value: 14, ease: ease-in-out}
  - {time: 0.64, value: -14}
  left_hind_leg.bend.middle:
  - {time: 0, value: 0, ease: ease-out}
  - {time: 0.16, value: -20, ease: ease-in-out}
  - {time: 0.48, value: 20, ease: ease-in}
  - {time: 0.64, value: 0}
  left_back_leg.rotation:
  - {time: 0, value: -4, ease: ease-out}
  - {time: 0.16, value: -12, ease: ease-in-out}
  - {time: 0.48, value: 4, ease: ease-in}
  - {time: 0.64, value: -4}
  left_back_leg.bend.middle:
  - {time: 0, value: 20, ease: ease-in-out}
  - {time: 0.32, value: -20, ease: ease-in-out}
  - {time: 0.64, value: 20}
  right_arm.rotation:
  - {time: 0, value: -14, ease: ease-in-out}
  - {time: 0.32, value: 4, ease: ease-in-out}
  - {time: 0.64, value: -14}
  right_arm.bend.curl:
  - {time: 0, value: -7, ease: ease-out}
  - {time: 0.16, value: -20, ease: ease-in-out}
  - {time: 0.48, value: 6, ease: ease-in}
  - {time: 0.64, value: -7}
  left_arm.rotation:
  - {time: 0, value: 4, ease: ease-in-out}
  - {time: 0.32, value: -10, ease: ease-in-out}
  - {time: 0.64, value: 4}
  left_arm.bend.curl:
  - {time: 0, value: -4, ease: ease-out}
  - {time: 0.16, value: 6, ease: ease-in-out}
  - {time: 0.48, value: -14, ease: ease-in}
  - {time: 0.64, value: -4}
events: [{time: 0, name: step}, {time: 0.32, name: step}]
