format: 1
parts: {hat: {variant: stored_cap}}
