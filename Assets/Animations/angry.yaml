# A narrow glare.
tracks:
  eyes.expression.blink: [{time: 0, value: 0.25}]
  brows.expression.angry: [{time: 0, value: 1}]
  mouth.expression.frown: [{time: 0, value: 0.9}]
  mouth.expression.smile: [{time: 0, value: 0}]
