# A jaunty trot at 225 units a second. Diagonal feet move together; the near forefoot lands first, as in drake_run.
duration: 0.48
loop: true
travel: 108
tracks:
  # A planted foot goes back 54 units in 0.24 s, which is the speed of travel.
  right_foreleg.reach_x: [{time: 0, value: 25}, {time: 0.24, value: -29, ease: ease-in-out}, {time: 0.48, value: 25}]
  right_foreleg.reach_y:
  - {time: 0, value: 0}
  - {time: 0.24, value: 0, ease: ease-out}
  - {time: 0.36, value: -12, ease: ease-in}
  - {time: 0.48, value: 0}
  left_leg.reach_x: [{time: 0, value: 25}, {time: 0.24, value: -29, ease: ease-in-out}, {time: 0.48, value: 25}]
  left_leg.reach_y:
  - {time: 0, value: 0}
  - {time: 0.24, value: 0, ease: ease-out}
  - {time: 0.36, value: -12, ease: ease-in}
  - {time: 0.48, value: 0}
  left_foreleg.reach_x: [{time: 0, value: -29, ease: ease-in-out}, {time: 0.24, value: 25}, {time: 0.48, value: -29}]
  left_foreleg.reach_y:
  - {time: 0, value: 0, ease: ease-out}
  - {time: 0.12, value: -12, ease: ease-in}
  - {time: 0.24, value: 0}
  right_leg.reach_x: [{time: 0, value: -29, ease: ease-in-out}, {time: 0.24, value: 25}, {time: 0.48, value: -29}]
  right_leg.reach_y:
  - {time: 0, value: 0, ease: ease-out}
  - {time: 0.12, value: -12, ease: ease-in}
  - {time: 0.24, value: 0}
  # Low as the feet land, which keeps them in reach, and high as they pass.
  body.y:
  - {time: 0, value: 9, ease: ease-in-out}
  - {time: 0.12, value: 2, ease: ease-in-out}
  - {time: 0.24, value: 9, ease: ease-in-out}
  - {time: 0.36, value: 2, ease: ease-in-out}
  - {time: 0.48, value: 9}
  body.rotation:
  - {time: 0, value: 0, ease: ease-out}
  - {time: 0.12, value: -1, ease: ease-in-out}
  - {time: 0.36, value: 1, ease: ease-in}
  - {time: 0.48, value: 0}
  body.scale_y:
  - {time: 0, value: 0.985, ease: ease-in-out}
  - {time: 0.12, value: 1.015, ease: ease-in-out}
  - {time: 0.24, value: 0.985, ease: ease-in-out}
  - {time: 0.36, value: 1.015, ease: ease-in-out}
  - {time: 0.48, value: 0.985}
  # All that hangs from the body follows a little late.
  head.y:
  - {time: 0, value: 0, ease: ease-out}
  - {time: 0.06, value: 2, ease: ease-in-out}
  - {time: 0.18, value: -2, ease: ease-in-out}
  - {time: 0.3, value: 2, ease: ease-in-out}
  - {time: 0.42, value: -2, ease: ease-in}
  - {time: 0.48, value: 0}
  head.rotation:
  - {time: 0, value: 3, ease: ease-in-out}
  - {time: 0.24, value: -2, ease: ease-in-out}
  - {time: 0.48, value: 3}
  tail.rotation:
  - {time: 0, value: -12, ease: ease-in-out}
  - {time: 0.24, value: 2, ease: ease-in-out}
  - {time: 0.48, value: -12}
  tail.bend.end:
  - {time: 0, value: -1, ease: ease-out}
  - {time: 0.12, value: -14, ease: ease-in-out}
  - {time: 0.36, value: 12, ease: ease-in}
  - {time: 0.48, value: -1}
  right_wing.rotation:
  - {time: 0, value: -3, ease: ease-out}
  - {time: 0.12, value: -9, ease: ease-in-out}
  - {time: 0.36, value: 3, ease: ease-in}
  - {time: 0.48, value: -3}
  left_wing.rotation:
  - {time: 0, value: 0, ease: ease-in-out}
  - {time: 0.24, value: -12, ease: ease-in-out}
  - {time: 0.48, value: 0}
  right_wing.bend.wrist:
  - {time: 0, value: -7, ease: ease-in-out}
  - {time: 0.24, value: 7, ease: ease-in-out}
  - {time: 0.48, value: -7}
events: [{time: 0, name: step}, {time: 0.24, name: step}]
