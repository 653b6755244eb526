# x: narrow to wide. y: level to lopsided.
slot: mouth
variant: calm
expressions:
  smile: smile.svg
  frown: frown.svg
  open: open.svg
tags: [human]
license: CC0-1.0
