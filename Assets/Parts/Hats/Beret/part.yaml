# Drawn in place on the head's page. 
slot: hat
variant: beret
fields:
- {name: cloth, base: "#2f9490"}
hides: [hair.top]
tags: [smart]
license: CC0-1.0
