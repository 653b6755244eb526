# Drawn in place on the head's page. 
slot: hat
variant: crown
fields:
- {name: cloth, base: "#2f9490"}
hides: [hair.top]
tags: [royal]
license: CC0-1.0
