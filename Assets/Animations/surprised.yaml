# Brows up and jaw down. A little frown rounds the mouth.
tracks:
  brows.expression.raised: [{time: 0, value: 1}]
  mouth.expression.open: [{time: 0, value: 1}]
  mouth.expression.frown: [{time: 0, value: 0.55}]
  mouth.expression.smile: [{time: 0, value: 0}]
