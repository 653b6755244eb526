format: 1
slot: hat
variant: stored_cap
fields: [{name: cloth}]
bones: [pivot, middle, tip]
joints:
- {name: pivot, position: [50, 80]}
- {name: middle, position: [50, 50], limits: [-40, 40], softness: 0.5}
- {name: tip, position: [50, 20]}
spring: {frequency: 3}
