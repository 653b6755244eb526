# The near wing waves. It leaves the body and the legs alone, so it can play over a walk.
duration: 1.6
tracks:
  # A small tuck, and then the wing spreads in front of the frill.
  right_wing.rotation:
  - {time: 0, value: 0, ease: ease-in-out}
  - {time: 0.14, value: -12, ease: ease-in-out}
  - {time: 0.38, value: 8, ease: ease-in-out}
  - {time: 0.58, value: -32, ease: ease-in-out}
  - {time: 0.78, value: 8, ease: ease-in-out}
  - {time: 0.98, value: -32, ease: ease-in-out}
  - {time: 1.18, value: 6, ease: ease-in-out}
  - {time: 1.42, value: -7, ease: ease-in-out}
  - {time: 1.6, value: 0}
  right_wing.bend.wrist:
  - {time: 0, value: 0, ease: ease-in-out}
  - {time: 0.2, value: -14, ease: ease-in-out}
  - {time: 0.46, value: 34, ease: ease-in-out}
  - {time: 0.66, value: 2, ease: ease-in-out}
  - {time: 0.86, value: 34, ease: ease-in-out}
  - {time: 1.06, value: 2, ease: ease-in-out}
  - {time: 1.26, value: 30, ease: ease-in-out}
  - {time: 1.6, value: 0}
  right_wing.scale_x:
  - {time: 0, value: 1, ease: ease-in-out}
  - {time: 0.14, value: 0.94, ease: ease-in-out}
  - {time: 0.38, value: 1.3}
  - {time: 1.2, value: 1.3, ease: ease-in-out}
  - {time: 1.55, value: 1}
  right_wing.scale_y:
  - {time: 0, value: 1, ease: ease-in-out}
  - {time: 0.14, value: 0.94, ease: ease-in-out}
  - {time: 0.38, value: 1.3}
  - {time: 1.2, value: 1.3, ease: ease-in-out}
  - {time: 1.55, value: 1}
  right_wing.z:
  - {time: 0, value: 0}
  - {time: 0.14, value: 0, ease: ease-in-out}
  - {time: 0.3, value: 1.8}
  - {time: 1.4, value: 1.8, ease: ease-in-out}
  - {time: 1.55, value: 0}
  head.rotation:
  - {time: 0, value: 0, ease: ease-in-out}
  - {time: 0.14, value: -3, ease: ease-in-out}
  - {time: 0.42, value: 9, ease: ease-in-out}
  - {time: 0.8, value: 6, ease: ease-in-out}
  - {time: 1.15, value: 9, ease: ease-in-out}
  - {time: 1.6, value: 0}
  mouth.expression.smile:
  - {time: 0, value: 0, ease: ease-in-out}
  - {time: 0.3, value: 1}
  - {time: 1.3, value: 1, ease: ease-in-out}
  - {time: 1.6, value: 0}
  mouth.expression.open:
  - {time: 0, value: 0, ease: ease-in-out}
  - {time: 0.35, value: 0.5}
  - {time: 1.1, value: 0.5, ease: ease-in-out}
  - {time: 1.4, value: 0}
  brows.expression.raised:
  - {time: 0, value: 0, ease: ease-in-out}
  - {time: 0.3, value: 0.8}
  - {time: 1.2, value: 0.8, ease: ease-in-out}
  - {time: 1.6, value: 0}
