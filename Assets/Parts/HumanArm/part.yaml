# x: slender to sturdy. Drawn as the arm on screen left; the torso mirrors the other.
slot: arm
variant: human
fields:
- {name: skin}
- {name: linen}
- {name: shirt, color: cloth}
joints:
- {name: pivot}
tags: [human]
license: CC0-1.0
