# Both legs use it unmirrored, so the toes point the way the figure faces.
slot: leg
variant: human
fields:
- {name: skin, base: "#fbd9bd"}
- {name: linen, base: "#fdf2dc"}
follow: parent
joints:
- {name: pivot}
- {name: knee, position: [50, 118], limits: [0, 150], softness: 0.55}
- {name: ankle, position: [50, 196], limits: [-70, 70], softness: 0.6}
- {name: toe}
bones: [pivot, knee, ankle, toe]
reach: ankle
tags: [human, body]
license: CC0-1.0
