# The pivot is the grip. Drawn for the hand on screen left. Its layer lifts it over the hand.
slot: held
variant: shield
fields:
- {name: cloth, base: "#2f9490"}
- {name: accent, base: "#f5bb48"}
joints:
- {name: pivot}
layers:
- {group: item, z: 1}
tags: [knight, small]
license: CC0-1.0
