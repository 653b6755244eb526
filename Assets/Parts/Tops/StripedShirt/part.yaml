# Drawn on the torso's grid. The sleeve stays on the shoulder of the slimmest torso in every drawing.
slot: top
variant: striped_shirt
fields:
- {name: linen, base: "#fdf2dc"}
- {name: cloth, base: "#2f9490"}
follow: parent
pieces: {right_arm: sleeve, left_arm: sleeve}
tags: [casual, sea]
license: CC0-1.0
