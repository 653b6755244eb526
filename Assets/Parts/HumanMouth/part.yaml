# x: gentle smile to open laugh.
slot: mouth
variant: human
tags: [human]
license: CC0-1.0
