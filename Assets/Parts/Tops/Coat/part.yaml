# Drawn on the torso's grid. The sleeve stays on the shoulder of the slimmest torso in every drawing.
slot: top
variant: coat
fields:
- {name: cloth, base: "#2f9490"}
- {name: linen, base: "#fdf2dc"}
follow: parent
pieces: {right_arm: sleeve, left_arm: sleeve}
expressions: {sit: sit.svg}
tags: [smart, winter, sea]
license: CC0-1.0
