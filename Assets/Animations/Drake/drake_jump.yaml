# Crouch, spring with one big beat of the wings, and land forefeet first.
duration: 1.2
tracks:
  body.y:
  - {time: 0, value: 0, ease: ease-in-out}
  - {time: 0.2, value: 14, ease: ease-in}
  - {time: 0.29, value: 0, ease: ease-out}
  - {time: 0.55, value: -132, ease: ease-in}
  - {time: 0.8, value: 2, ease: ease-out}
  - {time: 0.89, value: 15, ease: ease-in-out}
  - {time: 1.05, value: 0}
  body.rotation:
  - {time: 0, value: 0, ease: ease-in-out}
  - {time: 0.2, value: 3, ease: ease-in-out}
  - {time: 0.36, value: -12, ease: ease-in-out}
  - {time: 0.76, value: 7, ease: ease-in-out}
  - {time: 0.95, value: -1, ease: ease-in-out}
  - {time: 1.15, value: 0}
  body.scale_y:
  - {time: 0, value: 1, ease: ease-in-out}
  - {time: 0.2, value: 0.88, ease: ease-in-out}
  - {time: 0.33, value: 1.1, ease: ease-in-out}
  - {time: 0.55, value: 1, ease: ease-in-out}
  - {time: 0.78, value: 1.05, ease: ease-out}
  - {time: 0.89, value: 0.86, ease: ease-in-out}
  - {time: 1.04, value: 1.03, ease: ease-in-out}
  - {time: 1.2, value: 1}
  body.scale_x:
  - {time: 0, value: 1, ease: ease-in-out}
  - {time: 0.2, value: 1.07, ease: ease-in-out}
  - {time: 0.33, value: 0.94, ease: ease-in-out}
  - {time: 0.55, value: 1, ease: ease-in-out}
  - {time: 0.78, value: 0.97, ease: ease-out}
  - {time: 0.89, value: 1.08, ease: ease-in-out}
  - {time: 1.04, value: 0.99, ease: ease-in-out}
  - {time: 1.2, value: 1}
  # The feet stay planted until the body pulls them up, and tuck at the top.
  right_foreleg.reach_y:
  - {time: 0, value: 0}
  - {time: 0.27, value: 0, ease: ease-out}
  - {time: 0.54, value: -146, ease: ease-in}
  - {time: 0.79, value: 0}
  left_leg.reach_y:
  - {time: 0, value: 0}
  - {time: 0.3, value: 0, ease: ease-out}
  - {time: 0.56, value: -140, ease: ease-in}
  - {time: 0.82, value: 0}
  left_foreleg.reach_y:
  - {time: 0, value: 0}
  - {time: 0.27, value: 0, ease: ease-out}
  - {time: 0.54, value: -146, ease: ease-in}
  - {time: 0.79, value: 0}
  right_leg.reach_y:
  - {time: 0, value: 0}
  - {time: 0.3, value: 0, ease: ease-out}
  - {time: 0.56, value: -140, ease: ease-in}
  - {time: 0.82, value: 0}
  right_foreleg.reach_x:
  - {time: 0, value: 0}
  - {time: 0.28, value: 0, ease: ease-in-out}
  - {time: 0.5, value: 18, ease: ease-in-out}
  - {time: 0.79, value: 0}
  right_leg.reach_x:
  - {time: 0, value: 0}
  - {time: 0.32, value: 0, ease: ease-in-out}
  - {time: 0.5, value: -18, ease: ease-in-out}
  - {time: 0.82, value: 0}
  head.rotation:
  - {time: 0, value: 0, ease: ease-in-out}
  - {time: 0.22, value: 9, ease: ease-in-out}
  - {time: 0.42, value: -7}
  - {time: 0.78, value: -7, ease: ease-in-out}
  - {time: 0.94, value: 8, ease: ease-in-out}
  - {time: 1.2, value: 0}
  mouth.expression.open:
  - {time: 0, value: 0}
  - {time: 0.25, value: 0, ease: ease-in-out}
  - {time: 0.4, value: 0.8}
  - {time: 0.75, value: 0.8, ease: ease-in-out}
  - {time: 0.9, value: 0}
  right_wing.rotation:
  - {time: 0, value: 0, ease: ease-in-out}
  - {time: 0.22, value: 12, ease: ease-in-out}
  - {time: 0.38, value: -46, ease: ease-in-out}
  - {time: 0.54, value: 0, ease: ease-in-out}
  - {time: 0.66, value: -35, ease: ease-in-out}
  - {time: 0.82, value: 10, ease: ease-in-out}
  - {time: 0.96, value: -18, ease: ease-in-out}
  - {time: 1.2, value: 0}
  left_wing.rotation:
  - {time: 0, value: 0, ease: ease-in-out}
  - {time: 0.24, value: 6, ease: ease-in-out}
  - {time: 0.4, value: -52, ease: ease-in-out}
  - {time: 0.56, value: -12, ease: ease-in-out}
  - {time: 0.68, value: -40, ease: ease-in-out}
  - {time: 0.84, value: 4, ease: ease-in-out}
  - {time: 0.98, value: -20, ease: ease-in-out}
  - {time: 1.2, value: 0}
  right_wing.bend.wrist:
  - {time: 0, value: 0, ease: ease-in-out}
  - {time: 0.2, value: -12, ease: ease-in-out}
  - {time: 0.32, value: 28, ease: ease-in-out}
  - {time: 0.48, value: -8, ease: ease-in-out}
  - {time: 0.62, value: 24, ease: ease-in-out}
  - {time: 0.82, value: 14, ease: ease-in-out}
  - {time: 1, value: -8, ease: ease-in-out}
  - {time: 1.2, value: 0}
  tail.rotation:
  - {time: 0, value: 0, ease: ease-in-out}
  - {time: 0.2, value: 14, ease: ease-in-out}
  - {time: 0.42, value: -22, ease: ease-in-out}
  - {time: 0.78, value: 18, ease: ease-in-out}
  - {time: 0.96, value: -10, ease: ease-in-out}
  - {time: 1.2, value: 0}
  tail.bend.end:
  - {time: 0, value: 0, ease: ease-in-out}
  - {time: 0.25, value: 12, ease: ease-in-out}
  - {time: 0.48, value: -30, ease: ease-in-out}
  - {time: 0.84, value: 18, ease: ease-in-out}
  - {time: 1.02, value: -12, ease: ease-in-out}
  - {time: 1.2, value: 0}
events: [{time: 0.3, name: takeoff}, {time: 0.8, name: land}]
