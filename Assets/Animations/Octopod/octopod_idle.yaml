# Bobbing as if in water, while a slow ripple passes from one side to the other.
duration: 3.2
loop: true
tracks:
  mantle.y: [{time: 0, value: -2, ease: ease-in-out}, {time: 1.6, value: 1, ease: ease-in-out}, {time: 3.2, value: -2}]
  mantle.rotation:
  - {time: 0, value: 0, ease: ease-out}
  - {time: 0.8, value: -1.5, ease: ease-in-out}
  - {time: 2.4, value: 1.5, ease: ease-in}
  - {time: 3.2, value: 0}
  mantle.scale_y:
  - {time: 0, value: 1.02, ease: ease-in-out}
  - {time: 1.6, value: 0.98, ease: ease-in-out}
  - {time: 3.2, value: 1.02}
  mantle.scale_x:
  - {time: 0, value: 0.99, ease: ease-in-out}
  - {time: 1.6, value: 1.02, ease: ease-in-out}
  - {time: 3.2, value: 0.99}
  # Each tentacle is a quarter of the loop behind its neighbour.
  right_back_leg.bend.middle:
  - {time: 0, value: -7, ease: ease-in-out}
  - {time: 1.6, value: 9, ease: ease-in-out}
  - {time: 3.2, value: -7}
  right_hind_leg.bend.middle:
  - {time: 0, value: 1, ease: ease-out}
  - {time: 0.8, value: -7, ease: ease-in-out}
  - {time: 2.4, value: 9, ease: ease-in}
  - {time: 3.2, value: 1}
  right_leg.bend.middle:
  - {time: 0, value: 9, ease: ease-in-out}
  - {time: 1.6, value: -7, ease: ease-in-out}
  - {time: 3.2, value: 9}
  left_leg.bend.middle:
  - {time: 0, value: 1, ease: ease-out}
  - {time: 0.8, value: 9, ease: ease-in-out}
  - {time: 2.4, value: -7, ease: ease-in}
  - {time: 3.2, value: 1}
  left_hind_leg.bend.middle:
  - {time: 0, value: -7, ease: ease-in-out}
  - {time: 1.6, value: 9, ease: ease-in-out}
  - {time: 3.2, value: -7}
  left_back_leg.bend.middle:
  - {time: 0, value: 1, ease: ease-out}
  - {time: 0.8, value: -7, ease: ease-in-out}
  - {time: 2.4, value: 9, ease: ease-in}
  - {time: 3.2, value: 1}
  right_leg.bend.curl:
  - {time: 0, value: 1, ease: ease-out}
  - {time: 0.8, value: 12, ease: ease-in-out}
  - {time: 2.4, value: -10, ease: ease-in}
  - {time: 3.2, value: 1}
  left_leg.bend.curl:
  - {time: 0, value: -10, ease: ease-in-out}
  - {time: 1.6, value: 12, ease: ease-in-out}
  - {time: 3.2, value: -10}
  right_arm.rotation:
  - {time: 0, value: -9, ease: ease-in-out}
  - {time: 1.6, value: 3, ease: ease-in-out}
  - {time: 3.2, value: -9}
  right_arm.bend.curl:
  - {time: 0, value: -7, ease: ease-out}
  - {time: 0.8, value: -20, ease: ease-in-out}
  - {time: 2.4, value: 6, ease: ease-in}
  - {time: 3.2, value: -7}
  left_arm.rotation:
  - {time: 0, value: -2, ease: ease-out}
  - {time: 0.8, value: -7, ease: ease-in-out}
  - {time: 2.4, value: 3, ease: ease-in}
  - {time: 3.2, value: -2}
  left_arm.bend.curl:
  - {time: 0, value: 6, ease: ease-in-out}
  - {time: 1.6, value: -12, ease: ease-in-out}
  - {time: 3.2, value: 6}
