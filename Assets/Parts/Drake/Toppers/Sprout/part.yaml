# Drawn in place on the head's page, between the horns.
slot: topper
variant: sprout
tags: [drake]
license: CC0-1.0
