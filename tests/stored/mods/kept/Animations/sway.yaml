format: 1
loop: true
travel: 10
tracks:
  head.rotation: [{time: 0, value: 0, ease: ease-in}, {time: 1, value: 9}]
  colors.cloth: [{time: 0, value: red}]
events: [{time: 0.5, name: tick}]
