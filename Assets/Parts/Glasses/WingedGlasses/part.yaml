slot: glasses
variant: winged
fields:
- {name: cloth, base: "#2f9490"}
tags: [folk]
license: CC0-1.0
