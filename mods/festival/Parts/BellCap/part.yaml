# A spring: the point lags behind its wearer and swings back, with no clip to drive it.
slot: hat
variant: bell_cap
fields:
- {name: cloth, base: "#8a62c0"}
- {name: accent, base: "#f5bb48"}
- {name: linen, base: "#fdf2dc"}
# Each joint is a dot named joint-NAME in the drawing.
joints:
- {name: base}
- {name: fold, softness: 0.6}
- {name: point}
# A chain bends only at its inner joints, so the band stays on the head.
bones: [base, fold, point]
spring: {frequency: 2.5, damping: 0.25, limit: 25}
hides: [hair.top]
tags: [festival]
license: CC0-1.0
