# x: narrow to wide. Drawn in place on the body's page.
slot: sprout_cap
variant: bonnet
fields:
- {name: cap, base: "#e0605a"}   # the darker fill in the group stays a shade of any colour
- {name: spots, base: "#fff8ea"}
- {name: stem, base: "#fbecd0"}
joints:
- {name: friend, accepts: sprout_friend}   # empty here: a perch for other mods
layers:
- {group: underside, z: -5}   # the gills lie behind the body, and the dome in front
views:
  back: {dir: back}
license: CC0-1.0
