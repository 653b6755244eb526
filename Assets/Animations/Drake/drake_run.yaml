# A flying trot at 520 units a second, helped along by the wings. The feet land in the order of drake_walk.
duration: 0.4
loop: true
travel: 208
tracks:
  # A planted foot goes back 62.4 units in 0.12 s. Between steps all four are in the air.
  right_foreleg.reach_x:
  - {time: 0, value: 29.2}
  - {time: 0.12, value: -33.2, ease: ease-in-out}
  - {time: 0.4, value: 29.2}
  right_foreleg.reach_y:
  - {time: 0, value: 0}
  - {time: 0.12, value: 0, ease: ease-out}
  - {time: 0.26, value: -17, ease: ease-in}
  - {time: 0.4, value: 0}
  left_leg.reach_x: [{time: 0, value: 29.2}, {time: 0.12, value: -33.2, ease: ease-in-out}, {time: 0.4, value: 29.2}]
  left_leg.reach_y:
  - {time: 0, value: 0}
  - {time: 0.12, value: 0, ease: ease-out}
  - {time: 0.26, value: -17, ease: ease-in}
  - {time: 0.4, value: 0}
  left_foreleg.reach_x:
  - {time: 0, value: -23.84, ease: ease-out}
  - {time: 0.2, value: 29.2}
  - {time: 0.32, value: -33.2, ease: ease-out}
  - {time: 0.36, value: -39.2, ease: ease-in}
  - {time: 0.4, value: -23.84}
  left_foreleg.reach_y:
  - {time: 0, value: -15.3, ease: ease-out}
  - {time: 0.06, value: -17, ease: ease-in}
  - {time: 0.2, value: 0}
  - {time: 0.32, value: 0, ease: ease-out}
  - {time: 0.4, value: -15.3}
  right_leg.reach_x:
  - {time: 0, value: -23.84, ease: ease-out}
  - {time: 0.2, value: 29.2}
  - {time: 0.32, value: -33.2, ease: ease-out}
  - {time: 0.36, value: -39.2, ease: ease-in}
  - {time: 0.4, value: -23.84}
  right_leg.reach_y:
  - {time: 0, value: -15.3, ease: ease-out}
  - {time: 0.06, value: -17, ease: ease-in}
  - {time: 0.2, value: 0}
  - {time: 0.32, value: 0, ease: ease-out}
  - {time: 0.4, value: -15.3}
  body.y:
  - {time: 0, value: 8, ease: ease-out}
  - {time: 0.05, value: 9, ease: ease-in}
  - {time: 0.11, value: 7, ease: ease-out}
  - {time: 0.155, value: -8, ease: ease-in}
  - {time: 0.2, value: 8, ease: ease-out}
  - {time: 0.25, value: 9, ease: ease-in}
  - {time: 0.31, value: 7, ease: ease-out}
  - {time: 0.355, value: -8, ease: ease-in}
  - {time: 0.4, value: 8}
  body.rotation:
  - {time: 0, value: 1, ease: ease-out}
  - {time: 0.1, value: 2, ease: ease-in-out}
  - {time: 0.3, value: 0, ease: ease-in}
  - {time: 0.4, value: 1}
  body.scale_y:
  - {time: 0, value: 0.99, ease: ease-out}
  - {time: 0.05, value: 0.96, ease: ease-in-out}
  - {time: 0.15, value: 1.02, ease: ease-in-out}
  - {time: 0.25, value: 0.96, ease: ease-in-out}
  - {time: 0.35, value: 1.02, ease: ease-in}
  - {time: 0.4, value: 0.99}
  # Nose first, with the tail streaming behind.
  head.x: [{time: 0, value: 10}]
  head.rotation:
  - {time: 0, value: 1, ease: ease-in-out}
  - {time: 0.2, value: 6, ease: ease-in-out}
  - {time: 0.4, value: 1}
  mouth.expression.open: [{time: 0, value: 0.5}]
  tail.rotation:
  - {time: 0, value: -4, ease: ease-in-out}
  - {time: 0.2, value: -20, ease: ease-in-out}
  - {time: 0.4, value: -4}
  tail.bend.middle: [{time: 0, value: -22}]
  tail.bend.end:
  - {time: 0, value: -26, ease: ease-out}
  - {time: 0.1, value: -10, ease: ease-in-out}
  - {time: 0.3, value: -42, ease: ease-in}
  - {time: 0.4, value: -26}
  right_wing.rotation:
  - {time: 0, value: 6, ease: ease-in-out}
  - {time: 0.2, value: -48, ease: ease-in-out}
  - {time: 0.4, value: 6}
  left_wing.rotation:
  - {time: 0, value: -35, ease: ease-out}
  - {time: 0.1, value: -20, ease: ease-in-out}
  - {time: 0.3, value: -50, ease: ease-in}
  - {time: 0.4, value: -35}
  right_wing.bend.wrist:
  - {time: 0, value: 7, ease: ease-out}
  - {time: 0.1, value: 26, ease: ease-in-out}
  - {time: 0.3, value: -12, ease: ease-in}
  - {time: 0.4, value: 7}
events: [{time: 0, name: step}, {time: 0.2, name: step}]
