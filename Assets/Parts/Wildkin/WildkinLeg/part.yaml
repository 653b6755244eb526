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
- {name: knee, position: [50, 110], limits: [0, 150], softness: 0.55}
- {name: ankle, position: [50, 180], limits: [-70, 70], softness: 0.6}
- {name: toe}
bones: [pivot, knee, ankle, toe]
reach: ankle
tags: [wildkin, body]
license: CC0-1.0
