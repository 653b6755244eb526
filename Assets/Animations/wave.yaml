# Only the near arm, the head and the face, so that it can lie over any other clip.
duration: 1.6
tracks:
  # A dip, and then up past the mark.
  right_arm.rotation:
  - {time: 0, value: 0, ease: ease-in-out}
  - {time: 0.1, value: -8, ease: ease-in-out}
  - {time: 0.36, value: 74, ease: ease-in-out}
  - {time: 0.54, value: 60, ease: ease-in-out}
  - {time: 0.72, value: 69, ease: ease-in-out}
  - {time: 0.9, value: 60, ease: ease-in-out}
  - {time: 1.1, value: 69, ease: ease-in-out}
  - {time: 1.48, value: -5, ease: ease-in-out}
  - {time: 1.6, value: 0}
  # The forearm trails on the way up and down, and waves three times between.
  right_arm.bend.elbow:
  - {time: 0, value: 0, ease: ease-in-out}
  - {time: 0.18, value: -22, ease: ease-in-out}
  - {time: 0.42, value: 68, ease: ease-in-out}
  - {time: 0.59, value: 22, ease: ease-in-out}
  - {time: 0.77, value: 70, ease: ease-in-out}
  - {time: 0.95, value: 22, ease: ease-in-out}
  - {time: 1.16, value: 66, ease: ease-in-out}
  - {time: 1.6, value: 0}
  right_arm/held.rotation:
  - {time: 0.14, value: 0, ease: ease-in-out}
  - {time: 0.4, value: -105}
  - {time: 1.15, value: -105, ease: ease-in-out}
  - {time: 1.5, value: 0}
  head.rotation:
  - {time: 0, value: 0, ease: ease-in-out}
  - {time: 0.12, value: -2, ease: ease-in-out}
  - {time: 0.45, value: 7, ease: ease-in-out}
  - {time: 1.15, value: 5, ease: ease-in-out}
  - {time: 1.6, value: 0}
  mouth.expression.smile:
  - {time: 0, value: 0, ease: ease-out}
  - {time: 0.3, value: 1}
  - {time: 1.25, value: 1, ease: ease-in-out}
  - {time: 1.6, value: 0}
  brows.expression.raised:
  - {time: 0.05, value: 0, ease: ease-out}
  - {time: 0.3, value: 0.8, ease: ease-in-out}
  - {time: 1.6, value: 0}
