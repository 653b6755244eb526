# x: open to closed. The middle drawing keeps the iris round behind the lids.
slot: eyes
variant: human
fields:
- {name: iris, color: eyes}
tags: [human]
license: CC0-1.0
