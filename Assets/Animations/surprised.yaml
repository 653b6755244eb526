# Brows up and jaw down.
tracks:
  brows.expression.raised: [{time: 0, value: 1}]
  mouth.expression.open: [{time: 0, value: 1}]
  mouth.expression.smile: [{time: 0, value: 0}]
