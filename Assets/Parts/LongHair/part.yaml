# x: sleek and shoulder-blade length to full, wavy and waist length.
# Drawn in place on the head's page.
slot: hair
variant: long
fields:
- {name: hair}
layers:
- {group: back, z: -10}
tags: [human]
license: CC0-1.0
