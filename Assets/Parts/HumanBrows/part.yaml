# x: relaxed to worried. y: relaxed to determined.
slot: brows
variant: human
tags: [human]
license: CC0-1.0
