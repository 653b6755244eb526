# Drawn on the torso's grid.
slot: back
variant: rucksack
fields:
- {name: leather, base: "#96603e"}
- {name: accent, base: "#f5bb48"}
follow: parent
tags: [work, village]
license: CC0-1.0
