# Two phrases of uneven syllables, and a breath. It leaves the smile and the frown to the mood.
duration: 2.4
loop: true
tracks:
  mouth.expression.open:
  - {time: 0, value: 0, ease: ease-out}
  - {time: 0.1, value: 0.7, ease: ease-in-out}
  - {time: 0.22, value: 0.1, ease: ease-in-out}
  - {time: 0.34, value: 0.5, ease: ease-in-out}
  - {time: 0.46, value: 0.05, ease: ease-out}
  - {time: 0.6, value: 1, ease: ease-in-out}
  - {time: 0.84, value: 0.1, ease: ease-in-out}
  - {time: 0.95, value: 0.45, ease: ease-in-out}
  - {time: 1.1, value: 0}
  - {time: 1.26, value: 0, ease: ease-out}
  - {time: 1.36, value: 0.6, ease: ease-in-out}
  - {time: 1.48, value: 0.1, ease: ease-in-out}
  - {time: 1.62, value: 0.85, ease: ease-in-out}
  - {time: 1.8, value: 0.15, ease: ease-in-out}
  - {time: 1.92, value: 0.55, ease: ease-in-out}
  - {time: 2.12, value: 0}
  # The brows and the head mark the stressed ones.
  brows.expression.raised:
  - {time: 0.4, value: 0, ease: ease-out}
  - {time: 0.58, value: 0.7, ease: ease-in-out}
  - {time: 1.05, value: 0}
  - {time: 1.45, value: 0, ease: ease-out}
  - {time: 1.6, value: 0.45, ease: ease-in-out}
  - {time: 2.1, value: 0}
  head.rotation:
  - {time: 0, value: 0, ease: ease-in-out}
  - {time: 0.45, value: -2.5, ease: ease-in-out}
  - {time: 0.7, value: 3, ease: ease-in-out}
  - {time: 1.4, value: -1.5, ease: ease-in-out}
  - {time: 1.72, value: 2, ease: ease-in-out}
  - {time: 2.4, value: 0}
