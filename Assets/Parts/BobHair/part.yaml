# x: neat and curled under to full and flicked out.
# Drawn in place on the head's page.
slot: hair
variant: bob
fields:
- {name: hair}
layers:
- {group: back, z: -10}
tags: [human]
license: CC0-1.0
