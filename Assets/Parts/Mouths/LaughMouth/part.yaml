# x: narrow to wide. y: level to lopsided.
slot: mouth
variant: laugh
expressions:
  smile: smile.svg
  frown: frown.svg
  open: open.svg
tags: [human]
license: CC0-1.0
