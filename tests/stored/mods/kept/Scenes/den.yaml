version: 1
entities:
- components: {tag: imp, character: {race: imp}, animator: {}, depth: {by_y: true}, properties: {gold: 3}}
- parent: 0
  components: {drawing: {part: Cap}, transform: {position: [5, 6], rotation: 7}}
resources: {camera: {size: [900, 900]}}
