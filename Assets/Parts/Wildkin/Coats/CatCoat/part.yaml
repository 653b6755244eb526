# Drawn on the head's grid. It lies under the head's shade and outline.
slot: coat
variant: cat
fields:
- {name: fur, base: "#e08a45"}
follow: parent
tags: [wildkin]
license: CC0-1.0
