# Drawn on the torso's grid. The sleeve stays on the shoulder of the slimmest torso in every drawing.
slot: top
variant: tee
fields:
- {name: cloth, base: "#2f9490"}
- {name: accent, base: "#f5bb48"}
follow: parent
pieces: {right_arm: sleeve, left_arm: sleeve}
tags: [casual]
license: CC0-1.0
