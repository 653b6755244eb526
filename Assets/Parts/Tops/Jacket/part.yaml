# Drawn on the torso's grid. The sleeve stays on the shoulder of the slimmest torso in every drawing.
slot: top
variant: jacket
fields:
- {name: linen, base: "#fdf2dc"}
- {name: accent, base: "#f5bb48"}
- {name: cloth, base: "#2f9490"}
follow: parent
pieces: {right_arm: sleeve, left_arm: sleeve}
tags: [casual, smart]
license: CC0-1.0
