# It takes the place of the bottom. The gores behind it swing out with the legs.
# Drawn on the torso's grid. The sleeve stays on the shoulder of the slimmest torso in every drawing.
slot: top
variant: robe
fields:
- {name: cloth, base: "#2f9490"}
- {name: accent, base: "#f5bb48"}
- {name: linen, base: "#fdf2dc"}
follow: parent
pieces: {right_arm: sleeve, left_arm: sleeve, right_leg: gore, left_leg: gore}
hides: [bottom]
joints:
- {name: waist, position: [150, 140]}
- {name: hips, position: [150, 205], softness: 0.6}
- {name: hem, position: [150, 312]}
bones: [waist, hips, hem]
spring: {frequency: 2, damping: 0.45, strength: 0.5, drag: 0.1, limit: 6}
expressions: {sit: sit.svg}
tags: [magic]
license: CC0-1.0
