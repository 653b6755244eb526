# x: narrow to wide. y: level to lopsided.
slot: mouth
variant: drake_smirk
expressions:
  smile: smile.svg
  frown: frown.svg
  open: open.svg
tags: [drake]
license: CC0-1.0
