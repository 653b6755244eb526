# It fits the `friend` joint that every sprout's cap offers.
slot: sprout_friend
variant: snail
fields:
- {name: shell, base: "#d98f45"}
joints:
- {name: pivot}
spring: {frequency: 3, damping: 0.3, limit: 10}   # with no bones, it rocks about its pivot
license: CC0-1.0
