# Drawn on the torso's grid.
slot: back
variant: cape
fields:
- {name: accent, base: "#f5bb48"}
follow: parent
tags: [knight, magic]
license: CC0-1.0
