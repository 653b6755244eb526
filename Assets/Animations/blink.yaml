# The lids shut faster than they open.
duration: 4
loop: true
tracks:
  eyes.expression.blink:
  - {time: 2.6, value: 0, ease: ease-in}
  - {time: 2.67, value: 1}
  - {time: 2.71, value: 1, ease: ease-out}
  - {time: 2.84, value: 0}
