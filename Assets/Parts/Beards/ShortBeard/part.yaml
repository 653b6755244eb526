# Drawn on the head's grid.
slot: beard
variant: short
fields:
- {name: hair, base: "#c9603a"}
follow: parent
tags: [human]
license: CC0-1.0
