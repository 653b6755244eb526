# Drawn on the torso's grid. The gore stays on the hip of the slimmest torso in every drawing.
# The gores hide behind the skirt at rest, and swing out with the legs.
slot: bottom
variant: pleated_skirt
fields:
- {name: trousers, base: "#55507c"}
- {name: linen, base: "#fdf2dc"}
follow: parent
pieces: {right_leg: gore, left_leg: gore}
expressions: {sit: sit.svg}
tags: [casual, smart]
license: CC0-1.0
