# Drawn on the body's grid. The outline is open at the top, where it grows from the body.
slot: foreleg
variant: drake
fields:
- {name: scales, base: "#63b58c"}
- {name: belly, base: "#fbe9b9"}
follow: parent
joints:
- {name: pivot}
tags: [drake, body]
license: CC0-1.0
