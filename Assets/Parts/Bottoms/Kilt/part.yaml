# Drawn on the torso's grid.
slot: bottom
variant: kilt
fields:
- {name: trousers, base: "#55507c"}
- {name: accent, base: "#f5bb48"}
follow: parent
tags: [village, knight]
license: CC0-1.0
