# x: narrow to wide. y: level to lopsided.
slot: mouth
variant: cleft
expressions:
  smile: smile.svg
  frown: frown.svg
  open: open.svg
tags: [wildkin]
license: CC0-1.0
