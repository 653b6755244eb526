# Drawn on the torso's grid. The trouser leg stays on the hip of the slimmest torso in every drawing.
slot: bottom
variant: trousers
fields:
- {name: trousers, base: "#55507c"}
follow: parent
pieces: {right_leg: trouser-leg, left_leg: trouser-leg}
tags: [village, smart, long]
license: CC0-1.0
