# A glance behind, with parted lips.
tracks:
  pupils.expression.look_left: [{time: 0, value: 0.8}]
  brows.expression.worried: [{time: 0, value: 1}]
  brows.expression.raised: [{time: 0, value: 0.3}]
  mouth.expression.frown: [{time: 0, value: 0.6}]
  mouth.expression.open: [{time: 0, value: 0.25}]
  mouth.expression.smile: [{time: 0, value: 0}]
