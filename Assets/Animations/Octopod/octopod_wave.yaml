# The near feeler uncurls and waves. It leaves the mantle and the tentacles alone, so it can play over a walk.
duration: 1.6
tracks:
  right_arm.rotation:
  - {time: 0, value: 0, ease: ease-in-out}
  - {time: 0.14, value: -12, ease: ease-in-out}
  - {time: 0.38, value: 30, ease: ease-in-out}
  - {time: 0.58, value: 8, ease: ease-in-out}
  - {time: 0.78, value: 30, ease: ease-in-out}
  - {time: 0.98, value: 8, ease: ease-in-out}
  - {time: 1.18, value: 28, ease: ease-in-out}
  - {time: 1.44, value: -5, ease: ease-in-out}
  - {time: 1.6, value: 0}
  # It stretches out from under the mantle, to be seen.
  right_arm.x:
  - {time: 0, value: 0}
  - {time: 0.14, value: 0, ease: ease-in-out}
  - {time: 0.38, value: -16}
  - {time: 1.2, value: -16, ease: ease-in-out}
  - {time: 1.55, value: 0}
  right_arm.scale_x:
  - {time: 0, value: 1}
  - {time: 0.14, value: 1, ease: ease-in-out}
  - {time: 0.38, value: 1.25}
  - {time: 1.2, value: 1.25, ease: ease-in-out}
  - {time: 1.55, value: 1}
  right_arm.scale_y:
  - {time: 0, value: 1}
  - {time: 0.14, value: 1, ease: ease-in-out}
  - {time: 0.38, value: 1.25}
  - {time: 1.2, value: 1.25, ease: ease-in-out}
  - {time: 1.55, value: 1}
  # The tip follows late, like a whip.
  right_arm.bend.middle:
  - {time: 0, value: 0, ease: ease-in-out}
  - {time: 0.18, value: 6, ease: ease-in-out}
  - {time: 0.44, value: 10, ease: ease-in-out}
  - {time: 0.64, value: -16, ease: ease-in-out}
  - {time: 0.84, value: 10, ease: ease-in-out}
  - {time: 1.04, value: -16, ease: ease-in-out}
  - {time: 1.24, value: 8, ease: ease-in-out}
  - {time: 1.6, value: 0}
  right_arm.bend.curl:
  - {time: 0, value: 0, ease: ease-in-out}
  - {time: 0.14, value: 10, ease: ease-in-out}
  - {time: 0.3, value: -40, ease: ease-in-out}
  - {time: 0.5, value: -10, ease: ease-in-out}
  - {time: 0.7, value: -52, ease: ease-in-out}
  - {time: 0.9, value: -10, ease: ease-in-out}
  - {time: 1.1, value: -52, ease: ease-in-out}
  - {time: 1.34, value: 6, ease: ease-in-out}
  - {time: 1.6, value: 0}
  mouth.expression.smile:
  - {time: 0, value: 0, ease: ease-in-out}
  - {time: 0.3, value: 1}
  - {time: 1.3, value: 1, ease: ease-in-out}
  - {time: 1.6, value: 0}
  brows.expression.raised:
  - {time: 0, value: 0, ease: ease-in-out}
  - {time: 0.3, value: 0.8}
  - {time: 1.2, value: 0.8, ease: ease-in-out}
  - {time: 1.6, value: 0}
