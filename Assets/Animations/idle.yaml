# Two breaths, and one slow shift of weight.
duration: 4.8
loop: true
tracks:
  # The body stretches as it rises, so the knees stay nearly straight.
  root.y:
  - {time: 0, value: 2, ease: ease-in-out}
  - {time: 1.1, value: -1.5, ease: ease-in-out}
  - {time: 2.4, value: 2, ease: ease-in-out}
  - {time: 3.5, value: -1.5, ease: ease-in-out}
  - {time: 4.8, value: 2}
  root.scale_y:
  - {time: 0, value: 0.995, ease: ease-in-out}
  - {time: 1.1, value: 1.018, ease: ease-in-out}
  - {time: 2.4, value: 0.995, ease: ease-in-out}
  - {time: 3.5, value: 1.018, ease: ease-in-out}
  - {time: 4.8, value: 0.995}
  root.x: [{time: 0, value: -3, ease: ease-in-out}, {time: 2.4, value: 4, ease: ease-in-out}, {time: 4.8, value: -3}]
  # The head and the arms come a little after.
  head.rotation:
  - {time: 0, value: 0, ease: ease-out}
  - {time: 0.9, value: 2, ease: ease-in-out}
  - {time: 3.3, value: -2.5, ease: ease-in}
  - {time: 4.8, value: 0}
  right_arm.rotation:
  - {time: 0, value: -5, ease: ease-in-out}
  - {time: 1.4, value: -1, ease: ease-in-out}
  - {time: 2.6, value: -5, ease: ease-in-out}
  - {time: 3.8, value: -1, ease: ease-in-out}
  - {time: 4.8, value: -5}
  left_arm.rotation:
  - {time: 0, value: -4, ease: ease-in-out}
  - {time: 1.5, value: 0, ease: ease-in-out}
  - {time: 2.7, value: -4, ease: ease-in-out}
  - {time: 3.9, value: 0, ease: ease-in-out}
  - {time: 4.8, value: -4}
  right_arm.bend.elbow: [{time: 0, value: -10}]
  left_arm.bend.elbow: [{time: 0, value: -4}]
  # The feet stay where they are.
  right_leg.reach_y: [{time: 0, value: 0}]
  left_leg.reach_y: [{time: 0, value: 0}]
