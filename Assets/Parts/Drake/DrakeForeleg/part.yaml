# Drawn on the body's grid. The outline is open at the top, where it grows from the body.
slot: foreleg
variant: drake
fields:
- {name: scales, base: "#63b58c"}
- {name: belly, base: "#fbe9b9"}
follow: parent
joints:
- {name: pivot}
- {name: knee, limits: [-10, 85], softness: 1}
- {name: ankle, limits: [-60, 50], softness: 0.7}
- {name: toe}
# The toe lies under the ankle, so that the whole sole stays flat when the ankle bends.
bones: [pivot, knee, ankle, toe]
reach: ankle
tags: [drake, body]
license: CC0-1.0
