# Drawn on the torso's grid. The sleeve stays on the shoulder of the slimmest torso in every drawing.
slot: top
variant: apron
fields:
- {name: cloth, base: "#2f9490"}
- {name: linen, base: "#fdf2dc"}
- {name: accent, base: "#f5bb48"}
follow: parent
pieces: {right_arm: sleeve, left_arm: sleeve}
expressions: {sit: sit.svg}
tags: [village, work]
license: CC0-1.0
