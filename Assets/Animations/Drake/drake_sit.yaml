# On its haunches like a puppy, with its hind feet out and its tail thumping.
duration: 3
loop: true
tracks:
  body.rotation: [{time: 0, value: -20}]
  body.y: [{time: 0, value: 14, ease: ease-in-out}, {time: 1.5, value: 16, ease: ease-in-out}, {time: 3, value: 14}]
  body.scale_y:
  - {time: 0, value: 1.01, ease: ease-in-out}
  - {time: 1.5, value: 0.99, ease: ease-in-out}
  - {time: 3, value: 1.01}
  right_foreleg.reach_x: [{time: 0, value: 16}]
  left_foreleg.reach_x: [{time: 0, value: 8}]
  left_foreleg.y: [{time: 0, value: 11}]
  # The hind legs are turned, not planted, so that their toes point up.
  right_leg.rotation: [{time: 0, value: -58}]
  right_leg.x: [{time: 0, value: -10}]
  right_leg.y: [{time: 0, value: -5}]
  left_leg.rotation: [{time: 0, value: -56}]
  left_leg.y: [{time: 0, value: 6}]
  # The head turns back by as much as the body tilts.
  head.rotation:
  - {time: 0, value: 16.5, ease: ease-out}
  - {time: 0.75, value: 19, ease: ease-in-out}
  - {time: 2.25, value: 14, ease: ease-in}
  - {time: 3, value: 16.5}
  head.x: [{time: 0, value: 6}]
  tail.rotation:
  - {time: 0, value: 6, ease: ease-in-out}
  - {time: 0.5, value: 20, ease: ease-in-out}
  - {time: 1, value: 6, ease: ease-in-out}
  - {time: 1.5, value: 20, ease: ease-in-out}
  - {time: 2, value: 6, ease: ease-in-out}
  - {time: 2.5, value: 20, ease: ease-in-out}
  - {time: 3, value: 6}
  tail.bend.end:
  - {time: 0, value: -6, ease: ease-out}
  - {time: 0.25, value: -20, ease: ease-in-out}
  - {time: 0.75, value: 8, ease: ease-in-out}
  - {time: 1.25, value: -20, ease: ease-in-out}
  - {time: 1.75, value: 8, ease: ease-in-out}
  - {time: 2.25, value: -20, ease: ease-in-out}
  - {time: 2.75, value: 8, ease: ease-in}
  - {time: 3, value: -6}
  right_wing.rotation:
  - {time: 0, value: -1, ease: ease-out}
  - {time: 0.75, value: 2, ease: ease-in-out}
  - {time: 2.25, value: -4, ease: ease-in}
  - {time: 3, value: -1}
  left_wing.rotation:
  - {time: 0, value: -5, ease: ease-out}
  - {time: 0.75, value: -2, ease: ease-in-out}
  - {time: 2.25, value: -8, ease: ease-in}
  - {time: 3, value: -5}
