# Squash, stretch, squash. `ease-out` on the way up and `ease-in` on the way down feel like gravity.
duration: 1.1
tracks:
  root.y:
  - {time: 0, value: 0, ease: ease-in-out}
  - {time: 0.2, value: 17, ease: ease-in}
  - {time: 0.28, value: 0, ease: ease-out}
  - {time: 0.52, value: -120, ease: ease-in}
  - {time: 0.76, value: 0, ease: ease-out}
  - {time: 0.85, value: 17, ease: ease-in-out}
  - {time: 1.05, value: 0}
  root.scale_y:
  - {time: 0, value: 1, ease: ease-in-out}
  - {time: 0.2, value: 0.84, ease: ease-in-out}
  - {time: 0.32, value: 1.14, ease: ease-in-out}
  - {time: 0.52, value: 1, ease: ease-in-out}
  - {time: 0.75, value: 1.06, ease: ease-out}
  - {time: 0.85, value: 0.84, ease: ease-in-out}
  - {time: 1, value: 1.03, ease: ease-in-out}
  - {time: 1.1, value: 1}
  root.scale_x:
  - {time: 0, value: 1, ease: ease-in-out}
  - {time: 0.2, value: 1.1, ease: ease-in-out}
  - {time: 0.32, value: 0.9, ease: ease-in-out}
  - {time: 0.52, value: 1, ease: ease-in-out}
  - {time: 0.75, value: 0.96, ease: ease-out}
  - {time: 0.85, value: 1.1, ease: ease-in-out}
  - {time: 1, value: 0.98, ease: ease-in-out}
  - {time: 1.1, value: 1}
  # Reach is measured from where a foot rests, not from the body, so the feet need their own way up.
  right_leg.reach_y:
  - {time: 0.28, value: 0, ease: ease-out}
  - {time: 0.52, value: -138, ease: ease-in}
  - {time: 0.76, value: 0}
  left_leg.reach_y:
  - {time: 0.28, value: 0, ease: ease-out}
  - {time: 0.52, value: -128, ease: ease-in}
  - {time: 0.76, value: 0}
  # The cap floats on the way down, and plops back.
  cap.y:
  - {time: 0, value: 0, ease: ease-in-out}
  - {time: 0.34, value: 8, ease: ease-in-out}
  - {time: 0.72, value: -16, ease: ease-in}
  - {time: 0.87, value: 10, ease: ease-in-out}
  - {time: 1.1, value: 0}
  right_arm.rotation:
  - {time: 0, value: 0, ease: ease-in-out}
  - {time: 0.2, value: -18, ease: ease-in-out}
  - {time: 0.42, value: 62, ease: ease-in-out}
  - {time: 0.74, value: 76, ease: ease-in-out}
  - {time: 0.9, value: -14, ease: ease-in-out}
  - {time: 1.1, value: 0}
  left_arm.rotation:
  - {time: 0, value: 0, ease: ease-in-out}
  - {time: 0.2, value: -18, ease: ease-in-out}
  - {time: 0.42, value: 62, ease: ease-in-out}
  - {time: 0.74, value: 76, ease: ease-in-out}
  - {time: 0.9, value: -14, ease: ease-in-out}
  - {time: 1.1, value: 0}
  eyes.expression.blink:
  - {time: 0, value: 0, ease: ease-in-out}
  - {time: 0.18, value: 1, ease: ease-in-out}
  - {time: 0.32, value: 0}
  mouth.expression.smile:
  - {time: 0.2, value: 0, ease: ease-in-out}
  - {time: 0.35, value: 1}
  - {time: 0.85, value: 1, ease: ease-in-out}
  - {time: 1.1, value: 0}
events: [{time: 0.28, name: takeoff}, {time: 0.76, name: land}]
