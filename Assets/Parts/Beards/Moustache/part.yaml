# Drawn on the head's grid.
slot: beard
variant: moustache
fields:
- {name: hair, base: "#c9603a"}
follow: parent
layers:
- {group: beard, z: 0.5}
tags: [human]
license: CC0-1.0
