# These keys merge into the other mod's race. All that is not named here stays as it is.
patch: sprouts:sprout
parts:
  friend: { variant: snail }
colors:
  shell: "#d98f45"
random:
  friend: { empty: 0.5 }
