# The near foot lands at 0 and the far one at 0.4, in step with `run`.
# A planted foot goes back 100 in 0.4 s, which is travel / duration. Change them together.
duration: 0.8
loop: true
travel: 200
events: [{time: 0, name: step}, {time: 0.4, name: step}]
tracks:
  # Lowest just after each landing. Any higher there, and a wildkin's legs would not reach.
  root.y:
  - {time: 0, value: 13, ease: ease-out}
  - {time: 0.07, value: 16, ease: ease-in-out}
  - {time: 0.24, value: 1.5, ease: ease-in}
  - {time: 0.4, value: 13, ease: ease-out}
  - {time: 0.47, value: 16, ease: ease-in-out}
  - {time: 0.64, value: 1.5, ease: ease-in}
  - {time: 0.8, value: 13}
  root.rotation:
  - {time: 0, value: 3, ease: ease-in-out}
  - {time: 0.4, value: 1, ease: ease-in-out}
  - {time: 0.8, value: 3}
  head.rotation:
  - {time: 0, value: -2.5, ease: ease-in-out}
  - {time: 0.16, value: 0.5, ease: ease-in-out}
  - {time: 0.4, value: -2.5, ease: ease-in-out}
  - {time: 0.56, value: 1.5, ease: ease-in-out}
  - {time: 0.8, value: -2.5}
  right_leg.reach_x:
  - {time: 0, value: 58}
  - {time: 0.4, value: -42, ease: "cubic-bezier(0.35, -0.2, 0.6, 1.2)"}
  - {time: 0.8, value: 58}
  right_leg.reach_y:
  - {time: 0.4, value: 0, ease: ease-out}
  - {time: 0.55, value: -28, ease: ease-in-out}
  - {time: 0.8, value: 0}
  left_leg.reach_x:
  - {time: 0, value: -58, ease: "cubic-bezier(0.35, -0.2, 0.6, 1.2)"}
  - {time: 0.4, value: 42}
  - {time: 0.8, value: -58}
  left_leg.reach_y:
  - {time: 0, value: 0, ease: ease-out}
  - {time: 0.15, value: -28, ease: ease-in-out}
  - {time: 0.4, value: 0}
  # The toe trails as the foot leaves, and lifts before it lands.
  right_leg.bend.ankle:
  - {time: 0, value: -12, ease: ease-out}
  - {time: 0.07, value: 0}
  - {time: 0.4, value: 0, ease: ease-out}
  - {time: 0.52, value: 38, ease: ease-in-out}
  - {time: 0.74, value: -18, ease: ease-in-out}
  - {time: 0.8, value: -12}
  left_leg.bend.ankle:
  - {time: 0, value: 0, ease: ease-out}
  - {time: 0.12, value: 38, ease: ease-in-out}
  - {time: 0.34, value: -18, ease: ease-in-out}
  - {time: 0.4, value: -12, ease: ease-out}
  - {time: 0.47, value: 0}
  # Each arm swings against its leg. The far one is mirrored, so the same sign takes it the other way.
  right_arm.rotation:
  - {time: 0, value: 12, ease: ease-in-out}
  - {time: 0.4, value: -36, ease: ease-in-out}
  - {time: 0.8, value: 12}
  left_arm.rotation:
  - {time: 0, value: 14, ease: ease-in-out}
  - {time: 0.4, value: -22, ease: ease-in-out}
  - {time: 0.8, value: 14}
  right_arm.bend.elbow:
  - {time: 0, value: -14, ease: ease-out}
  - {time: 0.1, value: -8, ease: ease-in-out}
  - {time: 0.5, value: -34, ease: ease-in}
  - {time: 0.8, value: -14}
