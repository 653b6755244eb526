# x: fine to heavy. y: gentle to keen.
slot: brows
variant: thick
fields:
- {name: hair, base: "#c9603a"}
expressions:
  raised: raised.svg
  worried: worried.svg
  angry: angry.svg
tags: [human]
license: CC0-1.0
