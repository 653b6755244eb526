# Two slow breaths, a wagging tail, and one shuffle of the wings.
duration: 4
loop: true
tracks:
  # A reach of 0 pins each foot where it stands, while the body moves over it.
  right_foreleg.reach_y: [{time: 0, value: 0}]
  left_leg.reach_y: [{time: 0, value: 0}]
  left_foreleg.reach_y: [{time: 0, value: 0}]
  right_leg.reach_y: [{time: 0, value: 0}]
  body.y:
  - {time: 0, value: 1, ease: ease-in-out}
  - {time: 1, value: 3.5, ease: ease-in-out}
  - {time: 2, value: 1, ease: ease-in-out}
  - {time: 3, value: 3.5, ease: ease-in-out}
  - {time: 4, value: 1}
  body.scale_y:
  - {time: 0, value: 1.015, ease: ease-in-out}
  - {time: 1, value: 0.99, ease: ease-in-out}
  - {time: 2, value: 1.015, ease: ease-in-out}
  - {time: 3, value: 0.99, ease: ease-in-out}
  - {time: 4, value: 1.015}
  # The head trails the breath, and tilts with interest.
  head.y:
  - {time: 0, value: 0, ease: ease-out}
  - {time: 0.5, value: -1.5, ease: ease-in-out}
  - {time: 1.5, value: 1.5, ease: ease-in-out}
  - {time: 2.5, value: -1.5, ease: ease-in-out}
  - {time: 3.5, value: 1.5, ease: ease-in}
  - {time: 4, value: 0}
  head.rotation:
  - {time: 0, value: 0, ease: ease-in-out}
  - {time: 1.1, value: 2, ease: ease-in-out}
  - {time: 1.6, value: -5, ease: ease-in-out}
  - {time: 2.8, value: -4, ease: ease-in-out}
  - {time: 3.4, value: 1, ease: ease-in-out}
  - {time: 4, value: 0}
  tail.rotation:
  - {time: 0, value: -6, ease: ease-in-out}
  - {time: 1, value: 6, ease: ease-in-out}
  - {time: 2, value: -6, ease: ease-in-out}
  - {time: 3, value: 6, ease: ease-in-out}
  - {time: 4, value: -6}
  tail.bend.end:
  - {time: 0, value: -1, ease: ease-out}
  - {time: 0.5, value: -14, ease: ease-in-out}
  - {time: 1.5, value: 12, ease: ease-in-out}
  - {time: 2.5, value: -14, ease: ease-in-out}
  - {time: 3.5, value: 12, ease: ease-in}
  - {time: 4, value: -1}
  right_wing.rotation:
  - {time: 0, value: 0, ease: ease-in-out}
  - {time: 1, value: -4, ease: ease-in-out}
  - {time: 2, value: 0, ease: ease-in-out}
  - {time: 2.2, value: -16, ease: ease-in-out}
  - {time: 2.4, value: 6, ease: ease-in-out}
  - {time: 2.6, value: -10, ease: ease-in-out}
  - {time: 2.9, value: 2, ease: ease-in-out}
  - {time: 4, value: 0}
  left_wing.rotation:
  - {time: 0, value: 0, ease: ease-in-out}
  - {time: 1, value: -4, ease: ease-in-out}
  - {time: 2.05, value: 0, ease: ease-in-out}
  - {time: 2.25, value: -20, ease: ease-in-out}
  - {time: 2.45, value: 4, ease: ease-in-out}
  - {time: 2.65, value: -14, ease: ease-in-out}
  - {time: 2.95, value: 2, ease: ease-in-out}
  - {time: 4, value: 0}
  right_wing.bend.wrist:
  - {time: 0, value: 0}
  - {time: 2.1, value: 0, ease: ease-in-out}
  - {time: 2.25, value: 14, ease: ease-in-out}
  - {time: 2.45, value: -10, ease: ease-in-out}
  - {time: 2.65, value: 8, ease: ease-in-out}
  - {time: 3.1, value: 0}
