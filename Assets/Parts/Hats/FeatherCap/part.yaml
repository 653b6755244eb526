# Drawn in place on the head's page. 
slot: hat
variant: feather_cap
fields:
- {name: cloth, base: "#2f9490"}
- {name: accent, base: "#f5bb48"}
hides: [hair.top]
tags: [village]
license: CC0-1.0
