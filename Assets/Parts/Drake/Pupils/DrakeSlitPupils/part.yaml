# Drawn whole, on the eyes' grid; the whites clip them. Left and right are the screen's.
slot: pupils
variant: drake_slit
fields:
- {name: iris, color: eyes, base: "#2f8f7f"}
follow: parent
clip: white
expressions:
  look_left: look_left.svg
  look_right: look_right.svg
  look_up: look_up.svg
  look_down: look_down.svg
tags: [drake]
license: CC0-1.0
