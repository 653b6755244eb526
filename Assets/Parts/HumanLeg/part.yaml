# x: slender to sturdy. Both legs use it unmirrored, so the toes point the way the figure faces.
slot: leg
variant: human
fields:
- {name: trousers}
- {name: leather}
joints:
- {name: pivot}
tags: [human]
license: CC0-1.0
