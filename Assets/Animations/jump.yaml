# Crouch, spring, tuck, land and settle. The clip does the rising itself.
duration: 1.15
events: [{time: 0.28, name: takeoff}, {time: 0.8, name: land}]
tracks:
  root.y:
  - {time: 0, value: 0, ease: ease-in-out}
  - {time: 0.19, value: 40, ease: ease-in}
  - {time: 0.28, value: -10, ease: ease-out}
  - {time: 0.54, value: -150, ease: ease-in}
  - {time: 0.8, value: -6, ease: ease-out}
  - {time: 0.89, value: 40, ease: ease-in-out}
  - {time: 1.15, value: 0}
  root.scale_y:
  - {time: 0, value: 1, ease: ease-in-out}
  - {time: 0.19, value: 0.9, ease: ease-in}
  - {time: 0.28, value: 1.1, ease: ease-in-out}
  - {time: 0.54, value: 0.98, ease: ease-in}
  - {time: 0.8, value: 1.07, ease: ease-out}
  - {time: 0.87, value: 0.87, ease: ease-in-out}
  - {time: 1.03, value: 1.02, ease: ease-in-out}
  - {time: 1.15, value: 1}
  root.scale_x:
  - {time: 0, value: 1, ease: ease-in-out}
  - {time: 0.19, value: 1.07, ease: ease-in}
  - {time: 0.28, value: 0.93, ease: ease-in-out}
  - {time: 0.54, value: 1.02, ease: ease-in}
  - {time: 0.8, value: 0.95, ease: ease-out}
  - {time: 0.87, value: 1.1, ease: ease-in-out}
  - {time: 1.03, value: 0.99, ease: ease-in-out}
  - {time: 1.15, value: 1}
  root.rotation:
  - {time: 0, value: 0, ease: ease-in-out}
  - {time: 0.19, value: 9, ease: ease-in-out}
  - {time: 0.42, value: -4, ease: ease-in-out}
  - {time: 0.8, value: 1, ease: ease-out}
  - {time: 0.91, value: 7, ease: ease-in-out}
  - {time: 1.15, value: 0}
  head.rotation:
  - {time: 0, value: 0, ease: ease-in-out}
  - {time: 0.22, value: 6, ease: ease-in-out}
  - {time: 0.4, value: -8, ease: ease-in-out}
  - {time: 0.78, value: -2, ease: ease-in-out}
  - {time: 0.96, value: 8, ease: ease-in-out}
  - {time: 1.15, value: 0}
  # The feet stay down until takeoff, and then rise farther than the body.
  right_leg.reach_y:
  - {time: 0.28, value: 0, ease: ease-out}
  - {time: 0.56, value: -195, ease: ease-in}
  - {time: 0.8, value: 0}
  left_leg.reach_y:
  - {time: 0.28, value: 0, ease: ease-out}
  - {time: 0.54, value: -205, ease: ease-in}
  - {time: 0.8, value: 0}
  right_leg.reach_x:
  - {time: 0.28, value: 0, ease: ease-in-out}
  - {time: 0.54, value: -30, ease: ease-in-out}
  - {time: 0.8, value: 0}
  right_leg.bend.ankle:
  - {time: 0.28, value: 0, ease: ease-out}
  - {time: 0.4, value: 45, ease: ease-in-out}
  - {time: 0.7, value: 30, ease: ease-in}
  - {time: 0.8, value: 0}
  left_leg.bend.ankle:
  - {time: 0.28, value: 0, ease: ease-out}
  - {time: 0.4, value: 40, ease: ease-in-out}
  - {time: 0.7, value: 15, ease: ease-in}
  - {time: 0.8, value: 0}
  # The arms gather, fly up, and come down late.
  right_arm.rotation:
  - {time: 0, value: 0, ease: ease-in-out}
  - {time: 0.15, value: -16, ease: ease-in-out}
  - {time: 0.38, value: 85, ease: ease-in-out}
  - {time: 0.76, value: 70, ease: ease-in-out}
  - {time: 0.98, value: -10, ease: ease-in-out}
  - {time: 1.15, value: 0}
  left_arm.rotation:
  - {time: 0, value: 0, ease: ease-in-out}
  - {time: 0.15, value: -5, ease: ease-in-out}
  - {time: 0.4, value: 78, ease: ease-in-out}
  - {time: 0.78, value: 64, ease: ease-in-out}
  - {time: 1, value: -8, ease: ease-in-out}
  - {time: 1.15, value: 0}
  right_arm.bend.elbow:
  - {time: 0, value: 0, ease: ease-in-out}
  - {time: 0.22, value: -40, ease: ease-in-out}
  - {time: 0.46, value: 25, ease: ease-in-out}
  - {time: 0.86, value: 32, ease: ease-in-out}
  - {time: 1.04, value: -14, ease: ease-in-out}
  - {time: 1.15, value: 0}
  left_arm.bend.elbow:
  - {time: 0, value: 0, ease: ease-in-out}
  - {time: 0.24, value: -14, ease: ease-in-out}
  - {time: 0.48, value: 22, ease: ease-in-out}
  - {time: 0.88, value: 28, ease: ease-in-out}
  - {time: 1.05, value: -10, ease: ease-in-out}
  - {time: 1.15, value: 0}
  right_arm/held.rotation:
  - {time: 0.2, value: 0, ease: ease-in-out}
  - {time: 0.42, value: -90, ease: ease-in-out}
  - {time: 0.8, value: -85, ease: ease-in-out}
  - {time: 1.02, value: 0}
  left_arm/held.rotation:
  - {time: 0.2, value: 0, ease: ease-in-out}
  - {time: 0.42, value: -75, ease: ease-in-out}
  - {time: 0.8, value: -70, ease: ease-in-out}
  - {time: 1.04, value: 0}
  brows.expression.raised:
  - {time: 0.2, value: 0, ease: ease-out}
  - {time: 0.4, value: 1}
  - {time: 0.75, value: 1, ease: ease-in-out}
  - {time: 0.9, value: 0}
  mouth.expression.smile:
  - {time: 0.15, value: 0, ease: ease-out}
  - {time: 0.4, value: 1}
  - {time: 0.85, value: 1, ease: ease-in-out}
  - {time: 1.15, value: 0}
