format: 1
extends: human
parts: {hat: {variant: stored_cap, bends: {middle: 10}}}
colors: {cloth: {palette: dyes, index: 1}}
animations: {idle: sway}
states: moods
