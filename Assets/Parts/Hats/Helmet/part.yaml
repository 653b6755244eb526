# Drawn in place on the head's page. 
slot: hat
variant: helmet
fields:
- {name: cloth, base: "#2f9490"}
hides: [hair.top]
tags: [knight]
license: CC0-1.0
