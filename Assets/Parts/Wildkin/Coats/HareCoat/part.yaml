# Drawn on the head's grid. It lies under the head's shade and outline.
slot: coat
variant: hare
fields:
- {name: pale, base: "#fdf2dc"}
follow: parent
tags: [wildkin]
license: CC0-1.0
