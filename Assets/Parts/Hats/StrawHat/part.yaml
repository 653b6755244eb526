# Drawn in place on the head's page. 
slot: hat
variant: straw_hat
fields:
- {name: cloth, base: "#2f9490"}
hides: [hair.top]
layers:
- {group: behind, z: -17}
tags: [village, work]
license: CC0-1.0
