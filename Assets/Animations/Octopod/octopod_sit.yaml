# Flopped on the ground with its tentacles spread, tapping the front two in turn.
duration: 3.2
loop: true
tracks:
  mantle.y: [{time: 0, value: 60, ease: ease-in-out}, {time: 1.6, value: 62, ease: ease-in-out}, {time: 3.2, value: 60}]
  mantle.scale_y:
  - {time: 0, value: 0.96, ease: ease-in-out}
  - {time: 1.6, value: 0.93, ease: ease-in-out}
  - {time: 3.2, value: 0.96}
  mantle.scale_x:
  - {time: 0, value: 1.03, ease: ease-in-out}
  - {time: 1.6, value: 1.05, ease: ease-in-out}
  - {time: 3.2, value: 1.03}
  # The left limbs are mirrored, so on both sides a positive angle is outward.
  right_back_leg.rotation: [{time: 0, value: 36}]
  right_back_leg.bend.middle: [{time: 0, value: 8}]
  right_hind_leg.rotation: [{time: 0, value: 42}]
  right_hind_leg.bend.middle: [{time: 0, value: 22}]
  right_leg.rotation: [{time: 0, value: 42}]
  right_leg.bend.middle: [{time: 0, value: 40}]
  left_leg.rotation: [{time: 0, value: 42}]
  left_leg.bend.middle: [{time: 0, value: 40}]
  left_hind_leg.rotation: [{time: 0, value: 42}]
  left_hind_leg.bend.middle: [{time: 0, value: 22}]
  left_back_leg.rotation: [{time: 0, value: 36}]
  left_back_leg.bend.middle: [{time: 0, value: 8}]
  right_leg.bend.curl:
  - {time: 0, value: -24, ease: ease-in-out}
  - {time: 0.8, value: 4, ease: ease-in-out}
  - {time: 1.6, value: -24, ease: ease-in-out}
  - {time: 2.4, value: 4, ease: ease-in-out}
  - {time: 3.2, value: -24}
  left_leg.bend.curl:
  - {time: 0, value: 4, ease: ease-in-out}
  - {time: 0.8, value: -24, ease: ease-in-out}
  - {time: 1.6, value: 4, ease: ease-in-out}
  - {time: 2.4, value: -24, ease: ease-in-out}
  - {time: 3.2, value: 4}
  right_arm.rotation:
  - {time: 0, value: 11, ease: ease-out}
  - {time: 0.8, value: 14, ease: ease-in-out}
  - {time: 2.4, value: 8, ease: ease-in}
  - {time: 3.2, value: 11}
  left_arm.rotation:
  - {time: 0, value: 7, ease: ease-out}
  - {time: 0.8, value: 10, ease: ease-in-out}
  - {time: 2.4, value: 4, ease: ease-in}
  - {time: 3.2, value: 7}
