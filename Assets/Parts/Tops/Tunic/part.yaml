# Drawn on the torso's grid. The sleeve stays on the shoulder of the slimmest torso in every drawing.
slot: top
variant: tunic
fields:
- {name: linen, base: "#fdf2dc"}
- {name: cloth, base: "#2f9490"}
- {name: leather, base: "#96603e"}
follow: parent
pieces: {right_arm: sleeve, left_arm: sleeve}
expressions: {sit: sit.svg}
tags: [village]
license: CC0-1.0
