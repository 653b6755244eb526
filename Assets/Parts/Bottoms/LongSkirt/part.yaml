# Drawn on the torso's grid. The gore stays on the hip of the slimmest torso in every drawing.
# The gores hide behind the skirt at rest, and swing out with the legs.
slot: bottom
variant: long_skirt
fields:
- {name: trousers, base: "#55507c"}
- {name: linen, base: "#fdf2dc"}
- {name: accent, base: "#f5bb48"}
follow: parent
pieces: {right_leg: gore, left_leg: gore}
joints:
- {name: waist, position: [150, 140]}
- {name: hips, position: [150, 205], softness: 0.6}
- {name: hem, position: [150, 310]}
bones: [waist, hips, hem]
spring: {frequency: 2, damping: 0.45, strength: 0.5, drag: 0.1, limit: 6}
expressions: {sit: sit.svg}
tags: [village]
license: CC0-1.0
