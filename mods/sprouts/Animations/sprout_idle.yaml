# A track is PLACE.PROPERTY, and `root` is the body. A loop ends on the values that it starts with.
duration: 3
loop: true
tracks:
  # A reach of 0 pins a foot where it stands, so the knees give as the body sinks.
  left_leg.reach_y: [{time: 0, value: 0}]
  right_leg.reach_y: [{time: 0, value: 0}]
  root.y: [{time: 0, value: 0, ease: ease-in-out}, {time: 1.5, value: 3, ease: ease-in-out}, {time: 3, value: 0}]
  root.scale_y:
  - {time: 0, value: 1.015, ease: ease-in-out}
  - {time: 1.5, value: 0.98, ease: ease-in-out}
  - {time: 3, value: 1.015}
  cap.rotation:
  - {time: 0, value: 0, ease: ease-out}
  - {time: 0.75, value: -2.5, ease: ease-in-out}
  - {time: 2.25, value: 2.5, ease: ease-in}
  - {time: 3, value: 0}
  left_arm.rotation:
  - {time: 0, value: 5, ease: ease-in-out}
  - {time: 1.5, value: -3, ease: ease-in-out}
  - {time: 3, value: 5}
  right_arm.rotation:
  - {time: 0, value: 5, ease: ease-in-out}
  - {time: 1.5, value: -3, ease: ease-in-out}
  - {time: 3, value: 5}
  eyes.expression.blink:
  - {time: 2, value: 0, ease: ease-in-out}
  - {time: 2.07, value: 1, ease: ease-in-out}
  - {time: 2.2, value: 0}
