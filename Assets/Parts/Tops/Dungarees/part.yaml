# Its pieces ride on all four limbs, and it takes the place of the bottom.
slot: top
variant: dungarees
fields:
- {name: trousers, base: "#55507c"}
- {name: cloth, base: "#2f9490"}
follow: parent
pieces: {right_arm: sleeve, left_arm: sleeve, right_leg: trouser-leg, left_leg: trouser-leg}
hides: [bottom]
tags: [casual, work]
license: CC0-1.0
