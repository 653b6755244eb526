# A smile that reaches the eyes.
tracks:
  eyes.expression.blink: [{time: 0, value: 0.15}]
  brows.expression.raised: [{time: 0, value: 0.5}]
  mouth.expression.smile: [{time: 0, value: 1}]
  mouth.expression.open: [{time: 0, value: 0.3}]
