# x: fine to heavy. y: gentle to keen.
slot: brows
variant: drake_ridge
fields:
- {name: scales, base: "#63b58c"}
expressions:
  raised: raised.svg
  worried: worried.svg
  angry: angry.svg
tags: [drake]
license: CC0-1.0
