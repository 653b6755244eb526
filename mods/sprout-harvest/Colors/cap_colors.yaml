# `append` adds to the end, so the colours that are there keep their indices.
patch: sprouts:cap_colors
append:
- "#e58a3a"   # pumpkin
- "#dcae3e"   # wheat
- "#a8553a"   # chestnut
- "#8f3f58"   # bramble
