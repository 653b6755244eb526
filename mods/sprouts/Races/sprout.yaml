#   inkfolk render sprouts:sprout --animation sprouts:sprout_walk --time 0.15 -o sprout.png
#   inkfolk render sprouts:sprout --set view=back -o back.png
id: sprout
parts:
  sprout_body: { variant: stem, morph_x: 0.4 }   # the root: no joint offers it, so it is named for its slot
  cap: { variant: toadstool, morph_x: 0.4 }      # the rest are joints of the body
  eyes: { variant: button }
  mouth: { variant: small }
  left_arm: { variant: stubby }
  right_arm: { variant: stubby }
  left_leg: { variant: stubby }
  right_leg: { variant: stubby }
colors:
  cap: { palette: cap_colors, index: 0 }         # a bare name means this mod's own
  stem: { palette: stem_colors, index: 0 }
  spots: "#fff8ea"                               # no palette, so it is the same on every random sprout
sliders:
  plumpness: { sprout_body.morph_x: [0, 1], cap.morph_x: [0, 1] }
random:
  cap: { weights: { toadstool: 2 }, rotation: [-6, 6] }
# A game asks any race for "walk", and a sprout answers with its own.
animations: { idle: sprout_idle, walk: sprout_walk, jump: sprout_jump, wave: sprout_wave }
states: sprout_states
