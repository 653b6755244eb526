slot: sprout_mouth
variant: small
expressions: {smile: smile.svg}
license: CC0-1.0
