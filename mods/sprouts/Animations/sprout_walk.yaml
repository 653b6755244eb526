# A waddle of two steps. `travel` is how far they carry it.
duration: 0.6
loop: true
travel: 108
tracks:
  # A planted foot goes back 54 units in 0.3 s with no easing. That is the speed of travel, so it does not slide.
  right_leg.reach_x: [{time: 0, value: 27}, {time: 0.3, value: -27, ease: ease-in-out}, {time: 0.6, value: 27}]
  right_leg.reach_y:
  - {time: 0, value: 0}
  - {time: 0.3, value: 0, ease: ease-out}
  - {time: 0.45, value: -16, ease: ease-in}
  - {time: 0.6, value: 0}
  left_leg.reach_x: [{time: 0, value: -27, ease: ease-in-out}, {time: 0.3, value: 27}, {time: 0.6, value: -27}]
  left_leg.reach_y:
  - {time: 0, value: 0, ease: ease-out}
  - {time: 0.15, value: -16, ease: ease-in}
  - {time: 0.3, value: 0}
  root.y:
  - {time: 0, value: 8, ease: ease-in-out}
  - {time: 0.15, value: 0, ease: ease-in-out}
  - {time: 0.3, value: 8, ease: ease-in-out}
  - {time: 0.45, value: 0, ease: ease-in-out}
  - {time: 0.6, value: 8}
  root.rotation:
  - {time: 0, value: 2, ease: ease-out}
  - {time: 0.15, value: -1, ease: ease-in-out}
  - {time: 0.45, value: 5, ease: ease-in}
  - {time: 0.6, value: 2}
  # The heavy cap follows a little late.
  cap.y:
  - {time: 0, value: 0.5, ease: ease-out}
  - {time: 0.075, value: 3, ease: ease-in-out}
  - {time: 0.225, value: -2, ease: ease-in-out}
  - {time: 0.375, value: 3, ease: ease-in-out}
  - {time: 0.525, value: -2, ease: ease-in}
  - {time: 0.6, value: 0.5}
  cap.rotation:
  - {time: 0, value: 3, ease: ease-in-out}
  - {time: 0.3, value: -4, ease: ease-in-out}
  - {time: 0.6, value: 3}
  # The left arm is mirrored, so equal angles swing the two arms opposite ways.
  right_arm.rotation:
  - {time: 0, value: 22, ease: ease-in-out}
  - {time: 0.3, value: -20, ease: ease-in-out}
  - {time: 0.6, value: 22}
  left_arm.rotation:
  - {time: 0, value: -16, ease: ease-in-out}
  - {time: 0.3, value: 22, ease: ease-in-out}
  - {time: 0.6, value: -16}
events: [{time: 0, name: step}, {time: 0.3, name: step}]
