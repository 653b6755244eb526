# Its own skirt takes the place of the bottom.
# Drawn on the torso's grid. The sleeve stays on the shoulder of the slimmest torso in every drawing.
slot: top
variant: dress
fields:
- {name: linen, base: "#fdf2dc"}
- {name: cloth, base: "#2f9490"}
- {name: accent, base: "#f5bb48"}
follow: parent
pieces: {right_arm: sleeve, left_arm: sleeve}
hides: [bottom]
tags: [village, smart]
license: CC0-1.0
