# Lids more than half shut, and a slack mouth.
tracks:
  eyes.expression.blink: [{time: 0, value: 0.62}]
  pupils.expression.look_down: [{time: 0, value: 0.5}]
  brows.expression.raised: [{time: 0, value: 0.25}]
  brows.expression.worried: [{time: 0, value: 0.3}]
  mouth.expression.frown: [{time: 0, value: 0.35}]
  mouth.expression.open: [{time: 0, value: 0.15}]
