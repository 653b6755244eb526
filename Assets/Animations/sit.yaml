# On the ground, leaning on the near hand and rocking both feet.
duration: 4
loop: true
tracks:
  root.y: [{time: 0, value: 150}]
  root.rotation:
  - {time: 0, value: -5, ease: ease-in-out}
  - {time: 2, value: -3.5, ease: ease-in-out}
  - {time: 4, value: -5}
  root.scale_y:
  - {time: 0, value: 0.99, ease: ease-in-out}
  - {time: 1.8, value: 1.015, ease: ease-in-out}
  - {time: 4, value: 0.99}
  head.rotation: [{time: 0, value: 2, ease: ease-in-out}, {time: 2.3, value: 7, ease: ease-in-out}, {time: 4, value: 2}]
  # The legs lie out, with the toes up.
  right_leg.reach_x: [{time: 0, value: 132}]
  right_leg.reach_y: [{time: 0, value: -3}]
  left_leg.reach_x: [{time: 0, value: 134}]
  left_leg.reach_y: [{time: 0, value: -8}]
  right_leg.bend.ankle:
  - {time: 0, value: -65, ease: ease-in-out}
  - {time: 1, value: -45, ease: ease-in-out}
  - {time: 2, value: -65, ease: ease-in-out}
  - {time: 3, value: -45, ease: ease-in-out}
  - {time: 4, value: -65}
  left_leg.bend.ankle:
  - {time: 0, value: -48, ease: ease-in-out}
  - {time: 1, value: -68, ease: ease-in-out}
  - {time: 2, value: -48, ease: ease-in-out}
  - {time: 3, value: -68, ease: ease-in-out}
  - {time: 4, value: -48}
  right_arm.rotation:
  - {time: 0, value: 8, ease: ease-in-out}
  - {time: 2, value: 6.5, ease: ease-in-out}
  - {time: 4, value: 8}
  right_arm.bend.elbow: [{time: 0, value: -12}]
  left_arm.rotation: [{time: 0, value: 22}]
  left_arm.bend.elbow: [{time: 0, value: 30}]
  left_arm/held.rotation: [{time: 0, value: -45}]
  right_arm/held.rotation: [{time: 0, value: 75}]
  tail.rotation:
  - {time: 0, value: 28, ease: ease-in-out}
  - {time: 2.4, value: 36, ease: ease-in-out}
  - {time: 4, value: 28}
  # Clothes that hang below the hips have a drawing for this.
  top.expression.sit: [{time: 0, value: 1}]
  bottom.expression.sit: [{time: 0, value: 1}]
  back.expression.sit: [{time: 0, value: 1}]
