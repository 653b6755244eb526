extends: human
ground: [3, 400]
village: false
