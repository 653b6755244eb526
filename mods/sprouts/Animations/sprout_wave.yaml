# Only an arm and the face, so that it can play over a walk.
duration: 1.6
tracks:
  right_arm.rotation:
  - {time: 0, value: 0, ease: ease-in-out}
  - {time: 0.12, value: -12, ease: ease-in-out}
  - {time: 0.36, value: 88, ease: ease-in-out}
  - {time: 0.56, value: 58, ease: ease-in-out}
  - {time: 0.76, value: 88, ease: ease-in-out}
  - {time: 0.96, value: 58, ease: ease-in-out}
  - {time: 1.16, value: 86, ease: ease-in-out}
  - {time: 1.46, value: -6, ease: ease-in-out}
  - {time: 1.6, value: 0}
  # The elbow turns a little after the shoulder.
  right_arm.bend.elbow:
  - {time: 0, value: 0, ease: ease-in-out}
  - {time: 0.2, value: -10, ease: ease-in-out}
  - {time: 0.44, value: 42, ease: ease-in-out}
  - {time: 0.64, value: 0, ease: ease-in-out}
  - {time: 0.84, value: 42, ease: ease-in-out}
  - {time: 1.04, value: 0, ease: ease-in-out}
  - {time: 1.24, value: 38, ease: ease-in-out}
  - {time: 1.6, value: 0}
  mouth.expression.smile:
  - {time: 0, value: 0, ease: ease-in-out}
  - {time: 0.3, value: 1}
  - {time: 1.3, value: 1, ease: ease-in-out}
  - {time: 1.6, value: 0}
