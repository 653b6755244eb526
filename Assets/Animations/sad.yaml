# Heavy lids, and eyes on the ground.
tracks:
  eyes.expression.blink: [{time: 0, value: 0.3}]
  pupils.expression.look_down: [{time: 0, value: 0.8}]
  brows.expression.worried: [{time: 0, value: 1}]
  mouth.expression.frown: [{time: 0, value: 1}]
  mouth.expression.smile: [{time: 0, value: 0}]
