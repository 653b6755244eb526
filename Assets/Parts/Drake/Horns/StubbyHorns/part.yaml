# x: short to tall.
slot: horns
variant: stubby
fields:
- {name: belly, base: "#fbe9b9"}
layers:
- {group: far, z: -1}
tags: [drake]
license: CC0-1.0
