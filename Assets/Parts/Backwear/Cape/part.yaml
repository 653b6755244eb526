# Drawn on the torso's grid.
slot: back
variant: cape
fields:
- {name: accent, base: "#f5bb48"}
follow: parent
joints:
- {name: collar, position: [150, 45]}
- {name: shoulders, position: [150, 105], softness: 0.8}
- {name: waist, position: [150, 195], softness: 0.8}
- {name: hem, position: [150, 290]}
bones: [collar, shoulders, waist, hem]
spring: {frequency: 1.4, damping: 0.5, strength: 0.6, drag: 0.35, limit: 16}
expressions: {sit: sit.svg}
tags: [knight, magic]
license: CC0-1.0
