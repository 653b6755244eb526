# Drawn in place on the head's page. It sits on the hair, so it hides nothing.
slot: hat
variant: bow
fields:
- {name: accent, base: "#f5bb48"}
tags: [casual, small]
license: CC0-1.0
