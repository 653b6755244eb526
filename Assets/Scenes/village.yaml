# The village green. Characters walk with their feet in x -3200..3200, y -900..1100.
# Skylines overlap by 10 units, so that no seam shows.
version: 1
entities:
# Sky and ground
- components:
    tag: skyline
    transform: {position: [-15990, -1900]}
    drawing: {part: Skyline}
    depth: {z: -20}
- components:
    tag: skyline
    transform: {position: [0, -1900]}
    drawing: {part: Skyline}
    depth: {z: -20}
- components:
    tag: skyline
    transform: {position: [15990, -1900]}
    drawing: {part: Skyline}
    depth: {z: -20}
- components:
    transform: {position: [0, 0]}
    drawing: {part: Square}
    depth: {z: -10}
- components:
    transform: {position: [4100, 800]}
    drawing: {part: Pond}
    depth: {z: -9}
# Buildings
- components:
    transform: {position: [-1900, -1260]}
    drawing: {part: ThatchedCottage}
    depth: {by_y: true}
- components:
    transform: {position: [-150, -1340]}
    drawing: {part: Bakery}
    depth: {by_y: true}
- components:
    transform: {position: [2325, -1290]}
    drawing: {part: TimberCottage}
    depth: {by_y: true}
- components:
    transform: {position: [-3080, -1800], scale: [0.6, 0.6]}
    drawing: {part: Windmill}
    depth: {by_y: true}
- components:
    transform: {position: [1130, -1110], scale: [0.92, 0.92]}
    drawing: {part: MarketStall}
    depth: {by_y: true}
- components:
    transform: {position: [-5200, -1150], scale: [-1, 1]}
    drawing: {part: TimberCottage}
    depth: {by_y: true}
- components:
    transform: {position: [5300, -1250], scale: [-1, 1]}
    drawing: {part: ThatchedCottage}
    depth: {by_y: true}
# Trees and bushes
- components:
    transform: {position: [-1080, -1720], scale: [-0.85, 0.85]}
    drawing: {part: RoundTree}
    depth: {by_y: true}
- components:
    transform: {position: [1500, -1800], scale: [0.8, 0.8]}
    drawing: {part: Pine}
    depth: {by_y: true}
- components:
    transform: {position: [3480, -1120]}
    drawing: {part: BlossomTree}
    depth: {by_y: true}
- components:
    transform: {position: [3080, -1760], scale: [0.85, 0.85]}
    drawing: {part: Pine}
    depth: {by_y: true}
- components:
    transform: {position: [4080, -1550]}
    drawing: {part: RoundTree}
    depth: {by_y: true}
- components:
    transform: {position: [-3780, -700]}
    drawing: {part: RoundTree}
    depth: {by_y: true}
- components:
    transform: {position: [-4200, -1600]}
    drawing: {part: Pine}
    depth: {by_y: true}
- components:
    transform: {position: [-6450, -700], scale: [-1, 1]}
    drawing: {part: BlossomTree}
    depth: {by_y: true}
- components:
    transform: {position: [-6800, -1550]}
    drawing: {part: Pine}
    depth: {by_y: true}
- components:
    transform: {position: [6600, -1500], scale: [1.1, 1.1]}
    drawing: {part: Pine}
    depth: {by_y: true}
- components:
    transform: {position: [6450, 300], scale: [-1.1, 1.1]}
    drawing: {part: RoundTree}
    depth: {by_y: true}
- components:
    transform: {position: [-5500, 900], scale: [1.1, 1.1]}
    drawing: {part: Pine}
    depth: {by_y: true}
- components:
    transform: {position: [-4600, 1500]}
    drawing: {part: BlossomTree}
    depth: {by_y: true}
- components:
    transform: {position: [-1330, -1130], scale: [0.8, 0.8]}
    drawing: {part: Bush}
    depth: {by_y: true}
- components:
    transform: {position: [3560, -620], scale: [-1, 1]}
    drawing: {part: Bush}
    depth: {by_y: true}
- components:
    transform: {position: [-3400, 1230], scale: [1.2, 1.2]}
    drawing: {part: Bush}
    depth: {by_y: true}
- components:
    transform: {position: [5250, 560]}
    drawing: {part: Bush}
    depth: {by_y: true}
- components:
    transform: {position: [-6300, 350], scale: [-1, 1]}
    drawing: {part: Bush}
    depth: {by_y: true}
# Furniture
- components:
    transform: {position: [0, 30]}
    drawing: {part: Well}
    depth: {by_y: true}
- components:
    transform: {position: [-600, -840]}
    drawing: {part: Bench}
    depth: {by_y: true}
- components:
    transform: {position: [-2480, -300]}
    drawing: {part: LampPost}
    depth: {by_y: true}
- components:
    transform: {position: [2480, -330]}
    drawing: {part: LampPost}
    depth: {by_y: true}
- components:
    transform: {position: [3330, 260], scale: [-1, 1]}
    drawing: {part: Signpost}
    depth: {by_y: true}
- components:
    transform: {position: [-980, -1230], scale: [0.85, 0.85]}
    drawing: {part: BarrelAndCrate}
    depth: {by_y: true}
- components:
    transform: {position: [-2950, -1180]}
    drawing: {part: Fence}
    depth: {by_y: true}
- components:
    transform: {position: [-3550, -1180]}
    drawing: {part: Fence}
    depth: {by_y: true}
- components:
    transform: {position: [-4150, -1180]}
    drawing: {part: Fence}
    depth: {by_y: true}
- components:
    transform: {position: [3400, -1300]}
    drawing: {part: Fence}
    depth: {by_y: true}
- components:
    transform: {position: [4000, -1300]}
    drawing: {part: Fence}
    depth: {by_y: true}
- components:
    transform: {position: [4500, 330]}
    drawing: {part: Bench}
    depth: {by_y: true}
# Flowers and grass
- components:
    transform: {position: [-2700, -1080]}
    drawing: {part: Flowers}
    depth: {by_y: true}
- components:
    transform: {position: [2850, -1130], scale: [-1, 1]}
    drawing: {part: Flowers}
    depth: {by_y: true}
- components:
    transform: {position: [-3020, 1190], scale: [-1, 1]}
    drawing: {part: Flowers}
    depth: {by_y: true}
- components:
    transform: {position: [-2850, 500]}
    drawing: {part: Flowers}
    depth: {by_y: true}
- components:
    transform: {position: [1500, 1180]}
    drawing: {part: Flowers}
    depth: {by_y: true}
- components:
    transform: {position: [1720, 1240], scale: [-0.8, 0.8]}
    drawing: {part: Flowers}
    depth: {by_y: true}
- components:
    transform: {position: [2750, 720], scale: [-1, 1]}
    drawing: {part: Flowers}
    depth: {by_y: true}
- components:
    transform: {position: [-1350, 1160], scale: [0.9, 0.9]}
    drawing: {part: Flowers}
    depth: {by_y: true}
- components:
    transform: {position: [5700, -500]}
    drawing: {part: Flowers}
    depth: {by_y: true}
- components:
    transform: {position: [-4700, 300]}
    drawing: {part: Flowers}
    depth: {by_y: true}
- components:
    transform: {position: [-2250, 800]}
    drawing: {part: GrassTuft}
    depth: {by_y: true}
- components:
    transform: {position: [2350, 950], scale: [-1, 1]}
    drawing: {part: GrassTuft}
    depth: {by_y: true}
- components:
    transform: {position: [-750, 1130]}
    drawing: {part: GrassTuft}
    depth: {by_y: true}
- components:
    transform: {position: [2900, -720]}
    drawing: {part: GrassTuft}
    depth: {by_y: true}
- components:
    transform: {position: [-3000, -560], scale: [-1, 1]}
    drawing: {part: GrassTuft}
    depth: {by_y: true}
- components:
    transform: {position: [750, 1240], scale: [-1, 1]}
    drawing: {part: GrassTuft}
    depth: {by_y: true}
- components:
    transform: {position: [-5100, -350]}
    drawing: {part: GrassTuft}
    depth: {by_y: true}
- components:
    transform: {position: [5600, 1300]}
    drawing: {part: GrassTuft}
    depth: {by_y: true}
resources:
  camera: {position: [0, -1130], size: [6900, 4700], background: "#a9cf7f"}
