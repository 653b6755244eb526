# x: fine to heavy. y: gentle to keen.
slot: brows
variant: dot
expressions:
  raised: raised.svg
  worried: worried.svg
  angry: angry.svg
tags: [wildkin]
license: CC0-1.0
