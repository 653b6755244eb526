# A whole race, with its own parts, palettes, clips and state machine. Start reading at Races/sprout.yaml.
id: sprouts
version: 1.0.0
name: Sprouts
description: A race of small walking mushrooms.
license: CC0-1.0
