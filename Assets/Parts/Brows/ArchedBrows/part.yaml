# x: fine to heavy. y: gentle to keen.
slot: brows
variant: arched
expressions:
  raised: raised.svg
  worried: worried.svg
  angry: angry.svg
tags: [folk]
license: CC0-1.0
