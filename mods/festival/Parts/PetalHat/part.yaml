# A morph: x0y0.svg is a bud and x1y0.svg is in bloom, and morph_x gives anything between.
#   inkfolk render human --set parts.hat.part=festival:PetalHat --set parts.hat.morph_x=0.7 -o hat.png
# It has no pivot, so it stays where it was drawn on the head's page.
slot: hat
variant: petal_hat
fields:
- {name: cloth, base: "#e8799b"}   # the group `cloth` takes the wearer's colour; the stalk stays green
hides: [hair.top]
tags: [festival, village]
license: CC0-1.0
