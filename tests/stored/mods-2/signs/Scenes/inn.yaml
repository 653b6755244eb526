entities:
- components: {drawing: {file: sign.svg}, properties: {room: 007}}
- components:
    character: {race: ghost, wear: [knight], over_outfits: {parts: {hat: {variant: crown}}, colors: {cloth: "#654321"}}}
    animator: {clip: walk}
