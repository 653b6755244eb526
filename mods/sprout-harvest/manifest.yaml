# A mod of a mod: it changes the sprouts' race and palette by patches, without copying their files.
id: sprout-harvest
version: 1.0.0
name: Sprout Harvest
description: Autumn caps for sprouts, and a snail to ride on them.
license: CC0-1.0
requires: { sprouts: "^1" }   # it loads after sprouts, and is disabled without it
