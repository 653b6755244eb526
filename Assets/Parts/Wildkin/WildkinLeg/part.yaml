# Both legs use it unmirrored, so the toes point the way the figure faces.
slot: leg
variant: wildkin
fields:
- {name: fur, base: "#e08a45"}
- {name: pale, base: "#fdf2dc"}
- {name: linen, base: "#fdf2dc"}
follow: parent
joints:
- {name: pivot}
tags: [wildkin, body]
license: CC0-1.0
