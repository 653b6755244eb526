# The near foot lands at 0 and the far one at 0.3, in step with `walk`.
# A planted foot goes back 105 in 0.15 s, which is travel / duration. Change them together.
duration: 0.6
loop: true
travel: 420
events: [{time: 0, name: step}, {time: 0.3, name: step}]
tracks:
  # It squashes on the planted foot, and stretches into the air.
  root.y:
  - {time: 0, value: 17, ease: ease-out}
  - {time: 0.08, value: 29, ease: ease-in}
  - {time: 0.15, value: 16, ease: ease-out}
  - {time: 0.23, value: -6, ease: ease-in}
  - {time: 0.3, value: 14, ease: ease-out}
  - {time: 0.38, value: 26, ease: ease-in}
  - {time: 0.45, value: 13, ease: ease-out}
  - {time: 0.53, value: -6, ease: ease-in}
  - {time: 0.6, value: 17}
  root.scale_y:
  - {time: 0, value: 1, ease: ease-out}
  - {time: 0.07, value: 0.96, ease: ease-in-out}
  - {time: 0.18, value: 1.04, ease: ease-in-out}
  - {time: 0.3, value: 1, ease: ease-out}
  - {time: 0.37, value: 0.96, ease: ease-in-out}
  - {time: 0.48, value: 1.04, ease: ease-in-out}
  - {time: 0.6, value: 1}
  root.rotation:
  - {time: 0, value: 11, ease: ease-in-out}
  - {time: 0.3, value: 9, ease: ease-in-out}
  - {time: 0.6, value: 11}
  head.rotation:
  - {time: 0, value: -9, ease: ease-in-out}
  - {time: 0.13, value: -3, ease: ease-in-out}
  - {time: 0.3, value: -9, ease: ease-in-out}
  - {time: 0.43, value: -3, ease: ease-in-out}
  - {time: 0.6, value: -9}
  right_leg.reach_x:
  - {time: 0, value: 52}
  - {time: 0.15, value: -53, ease: ease-out}
  - {time: 0.3, value: -92, ease: ease-in-out}
  - {time: 0.53, value: 78, ease: ease-in}
  - {time: 0.6, value: 52}
  right_leg.reach_y:
  - {time: 0.15, value: 0, ease: ease-out}
  - {time: 0.32, value: -78, ease: ease-in-out}
  - {time: 0.5, value: -48, ease: ease-in}
  - {time: 0.6, value: 0}
  left_leg.reach_x:
  - {time: 0, value: -112, ease: ease-in-out}
  - {time: 0.23, value: 62, ease: ease-in}
  - {time: 0.3, value: 36}
  - {time: 0.45, value: -69, ease: ease-out}
  - {time: 0.6, value: -112}
  left_leg.reach_y:
  - {time: 0, value: -76, ease: ease-in-out}
  - {time: 0.2, value: -48, ease: ease-in}
  - {time: 0.3, value: 0}
  - {time: 0.45, value: 0, ease: ease-out}
  - {time: 0.6, value: -76}
  right_leg.bend.ankle:
  - {time: 0, value: 0}
  - {time: 0.15, value: 0, ease: ease-out}
  - {time: 0.3, value: 85, ease: ease-in-out}
  - {time: 0.53, value: -18, ease: ease-in}
  - {time: 0.6, value: 0}
  left_leg.bend.ankle:
  - {time: 0, value: 85, ease: ease-in-out}
  - {time: 0.23, value: -18, ease: ease-in}
  - {time: 0.3, value: 0}
  - {time: 0.45, value: 0, ease: ease-out}
  - {time: 0.6, value: 85}
  # The arms pump with bent elbows.
  right_arm.rotation:
  - {time: 0, value: 32, ease: ease-in-out}
  - {time: 0.3, value: -58, ease: ease-in-out}
  - {time: 0.6, value: 32}
  left_arm.rotation:
  - {time: 0, value: 28, ease: ease-in-out}
  - {time: 0.3, value: -48, ease: ease-in-out}
  - {time: 0.6, value: 28}
  right_arm.bend.elbow:
  - {time: 0, value: -65, ease: ease-in-out}
  - {time: 0.35, value: -88, ease: ease-in-out}
  - {time: 0.6, value: -65}
  left_arm.bend.elbow:
  - {time: 0, value: 72, ease: ease-in-out}
  - {time: 0.35, value: 55, ease: ease-in-out}
  - {time: 0.6, value: 72}
  # What the hands hold stays nearly upright.
  right_arm/held.rotation:
  - {time: 0, value: 35, ease: ease-in-out}
  - {time: 0.3, value: 125, ease: ease-in-out}
  - {time: 0.6, value: 35}
  left_arm/held.rotation:
  - {time: 0, value: -72, ease: ease-in-out}
  - {time: 0.3, value: 5, ease: ease-in-out}
  - {time: 0.6, value: -72}
