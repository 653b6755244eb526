# Both legs use it unmirrored, so the toes point the way the figure faces.
slot: leg
variant: human
fields:
- {name: skin, base: "#fbd9bd"}
- {name: linen, base: "#fdf2dc"}
follow: parent
joints:
- {name: pivot}
tags: [human, body]
license: CC0-1.0
