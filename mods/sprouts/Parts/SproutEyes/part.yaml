# An expression is the same shapes, moved. A clip mixes it in with `eyes.expression.blink`.
slot: sprout_eyes
variant: button
expressions: {blink: blink.svg}
license: CC0-1.0
