# It squashes, jets up with its tentacles closed, and comes down with them open like an umbrella.
duration: 1.3
tracks:
  mantle.y:
  - {time: 0, value: 0, ease: ease-in-out}
  - {time: 0.22, value: 49, ease: ease-in}
  - {time: 0.31, value: -10, ease: ease-out}
  - {time: 0.57, value: -150, ease: ease-in}
  - {time: 0.84, value: 4, ease: ease-out}
  - {time: 0.93, value: 50, ease: ease-in-out}
  - {time: 1.1, value: -3, ease: ease-in-out}
  - {time: 1.3, value: 0}
  mantle.scale_y:
  - {time: 0, value: 1, ease: ease-in-out}
  - {time: 0.22, value: 0.84, ease: ease-in-out}
  - {time: 0.35, value: 1.16, ease: ease-in-out}
  - {time: 0.58, value: 0.98, ease: ease-in-out}
  - {time: 0.82, value: 1.05, ease: ease-out}
  - {time: 0.93, value: 0.82, ease: ease-in-out}
  - {time: 1.1, value: 1.05, ease: ease-in-out}
  - {time: 1.3, value: 1}
  mantle.scale_x:
  - {time: 0, value: 1, ease: ease-in-out}
  - {time: 0.22, value: 1.12, ease: ease-in-out}
  - {time: 0.35, value: 0.88, ease: ease-in-out}
  - {time: 0.58, value: 1.03, ease: ease-in-out}
  - {time: 0.82, value: 0.97, ease: ease-out}
  - {time: 0.93, value: 1.14, ease: ease-in-out}
  - {time: 1.1, value: 0.97, ease: ease-in-out}
  - {time: 1.3, value: 1}
  # The left limbs are mirrored, so on both sides a positive angle is outward.
  right_back_leg.rotation:
  - {time: 0, value: 0, ease: ease-in-out}
  - {time: 0.22, value: 10, ease: ease-in-out}
  - {time: 0.36, value: -34}
  - {time: 0.5, value: -34, ease: ease-in-out}
  - {time: 0.72, value: 6, ease: ease-in-out}
  - {time: 0.84, value: 3, ease: ease-out}
  - {time: 0.93, value: 10, ease: ease-in-out}
  - {time: 1.1, value: -3, ease: ease-in-out}
  - {time: 1.25, value: 0}
  right_back_leg.bend.middle:
  - {time: 0, value: 0, ease: ease-in-out}
  - {time: 0.22, value: 22, ease: ease-in-out}
  - {time: 0.4, value: -16, ease: ease-in-out}
  - {time: 0.55, value: -8, ease: ease-in-out}
  - {time: 0.76, value: 26, ease: ease-in-out}
  - {time: 0.85, value: 8, ease: ease-out}
  - {time: 0.95, value: 24, ease: ease-in-out}
  - {time: 1.14, value: -4, ease: ease-in-out}
  - {time: 1.3, value: 0}
  right_hind_leg.rotation:
  - {time: 0, value: 0, ease: ease-in-out}
  - {time: 0.22, value: 20, ease: ease-in-out}
  - {time: 0.36, value: -24}
  - {time: 0.5, value: -24, ease: ease-in-out}
  - {time: 0.72, value: 16, ease: ease-in-out}
  - {time: 0.84, value: 6, ease: ease-out}
  - {time: 0.93, value: 20, ease: ease-in-out}
  - {time: 1.1, value: -3, ease: ease-in-out}
  - {time: 1.25, value: 0}
  right_hind_leg.bend.middle:
  - {time: 0, value: 0, ease: ease-in-out}
  - {time: 0.22, value: 22, ease: ease-in-out}
  - {time: 0.4, value: -16, ease: ease-in-out}
  - {time: 0.55, value: -8, ease: ease-in-out}
  - {time: 0.76, value: 26, ease: ease-in-out}
  - {time: 0.85, value: 8, ease: ease-out}
  - {time: 0.95, value: 24, ease: ease-in-out}
  - {time: 1.14, value: -4, ease: ease-in-out}
  - {time: 1.3, value: 0}
  right_leg.rotation:
  - {time: 0, value: 0, ease: ease-in-out}
  - {time: 0.22, value: 28, ease: ease-in-out}
  - {time: 0.36, value: -4}
  - {time: 0.5, value: -4, ease: ease-in-out}
  - {time: 0.72, value: 24, ease: ease-in-out}
  - {time: 0.84, value: 9, ease: ease-out}
  - {time: 0.93, value: 28, ease: ease-in-out}
  - {time: 1.1, value: -3, ease: ease-in-out}
  - {time: 1.25, value: 0}
  right_leg.bend.middle:
  - {time: 0, value: 0, ease: ease-in-out}
  - {time: 0.22, value: 22, ease: ease-in-out}
  - {time: 0.4, value: -16, ease: ease-in-out}
  - {time: 0.55, value: -8, ease: ease-in-out}
  - {time: 0.76, value: 26, ease: ease-in-out}
  - {time: 0.85, value: 8, ease: ease-out}
  - {time: 0.95, value: 24, ease: ease-in-out}
  - {time: 1.14, value: -4, ease: ease-in-out}
  - {time: 1.3, value: 0}
  left_leg.rotation:
  - {time: 0, value: 0, ease: ease-in-out}
  - {time: 0.22, value: 28, ease: ease-in-out}
  - {time: 0.36, value: -4}
  - {time: 0.5, value: -4, ease: ease-in-out}
  - {time: 0.72, value: 24, ease: ease-in-out}
  - {time: 0.84, value: 9, ease: ease-out}
  - {time: 0.93, value: 28, ease: ease-in-out}
  - {time: 1.1, value: -3, ease: ease-in-out}
  - {time: 1.25, value: 0}
  left_leg.bend.middle:
  - {time: 0, value: 0, ease: ease-in-out}
  - {time: 0.22, value: 22, ease: ease-in-out}
  - {time: 0.4, value: -16, ease: ease-in-out}
  - {time: 0.55, value: -8, ease: ease-in-out}
  - {time: 0.76, value: 26, ease: ease-in-out}
  - {time: 0.85, value: 8, ease: ease-out}
  - {time: 0.95, value: 24, ease: ease-in-out}
  - {time: 1.14, value: -4, ease: ease-in-out}
  - {time: 1.3, value: 0}
  left_hind_leg.rotation:
  - {time: 0, value: 0, ease: ease-in-out}
  - {time: 0.22, value: 20, ease: ease-in-out}
  - {time: 0.36, value: -24}
  - {time: 0.5, value: -24, ease: ease-in-out}
  - {time: 0.72, value: 16, ease: ease-in-out}
  - {time: 0.84, value: 6, ease: ease-out}
  - {time: 0.93, value: 20, ease: ease-in-out}
  - {time: 1.1, value: -3, ease: ease-in-out}
  - {time: 1.25, value: 0}
  left_hind_leg.bend.middle:
  - {time: 0, value: 0, ease: ease-in-out}
  - {time: 0.22, value: 22, ease: ease-in-out}
  - {time: 0.4, value: -16, ease: ease-in-out}
  - {time: 0.55, value: -8, ease: ease-in-out}
  - {time: 0.76, value: 26, ease: ease-in-out}
  - {time: 0.85, value: 8, ease: ease-out}
  - {time: 0.95, value: 24, ease: ease-in-out}
  - {time: 1.14, value: -4, ease: ease-in-out}
  - {time: 1.3, value: 0}
  left_back_leg.rotation:
  - {time: 0, value: 0, ease: ease-in-out}
  - {time: 0.22, value: 10, ease: ease-in-out}
  - {time: 0.36, value: -34}
  - {time: 0.5, value: -34, ease: ease-in-out}
  - {time: 0.72, value: 6, ease: ease-in-out}
  - {time: 0.84, value: 3, ease: ease-out}
  - {time: 0.93, value: 10, ease: ease-in-out}
  - {time: 1.1, value: -3, ease: ease-in-out}
  - {time: 1.25, value: 0}
  left_back_leg.bend.middle:
  - {time: 0, value: 0, ease: ease-in-out}
  - {time: 0.22, value: 22, ease: ease-in-out}
  - {time: 0.4, value: -16, ease: ease-in-out}
  - {time: 0.55, value: -8, ease: ease-in-out}
  - {time: 0.76, value: 26, ease: ease-in-out}
  - {time: 0.85, value: 8, ease: ease-out}
  - {time: 0.95, value: 24, ease: ease-in-out}
  - {time: 1.14, value: -4, ease: ease-in-out}
  - {time: 1.3, value: 0}
  right_arm.rotation:
  - {time: 0, value: 0, ease: ease-in-out}
  - {time: 0.22, value: 12, ease: ease-in-out}
  - {time: 0.42, value: -42, ease: ease-in-out}
  - {time: 0.78, value: 20, ease: ease-in-out}
  - {time: 0.98, value: -10, ease: ease-in-out}
  - {time: 1.3, value: 0}
  left_arm.rotation:
  - {time: 0, value: 0, ease: ease-in-out}
  - {time: 0.22, value: 12, ease: ease-in-out}
  - {time: 0.42, value: -42, ease: ease-in-out}
  - {time: 0.78, value: 20, ease: ease-in-out}
  - {time: 0.98, value: -10, ease: ease-in-out}
  - {time: 1.3, value: 0}
  eyes.expression.blink:
  - {time: 0, value: 0, ease: ease-in-out}
  - {time: 0.2, value: 0.7, ease: ease-in-out}
  - {time: 0.33, value: 0}
  - {time: 0.84, value: 0, ease: ease-in-out}
  - {time: 0.93, value: 0.9, ease: ease-in-out}
  - {time: 1.1, value: 0}
  mouth.expression.open:
  - {time: 0, value: 0}
  - {time: 0.25, value: 0, ease: ease-in-out}
  - {time: 0.4, value: 0.8}
  - {time: 0.78, value: 0.8, ease: ease-in-out}
  - {time: 0.92, value: 0}
events: [{time: 0.3, name: takeoff}, {time: 0.84, name: land}]
