# Drawn on the torso's grid.
slot: neck
variant: neckerchief
fields:
- {name: accent, base: "#f5bb48"}
follow: parent
tags: [village, sea]
license: CC0-1.0
